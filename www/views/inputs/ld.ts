// A cohort's LD, and where it comes from.
import { html, nothing } from "lit";
import { takeFiles } from "../../element/intake.ts";
import { readSquare } from "../../element/pasted.ts";
import { identity, isGrid, isPacked, sizeOf } from "../../workspace/cells.ts";
import { changeCohort, rowCount, setLd } from "../../workspace/cohorts.ts";
import type { Cell, Cohort } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { faultMessage, field, link, type Options, select } from "./fields.ts";
import { cohortField, ldField } from "./places.ts";
import { ldSliders, sliderList } from "./sliders.ts";
import { squareEditor } from "./square.ts";
import { pasteBox } from "./text.ts";

const question = "Where does this LD come from?";

export function ldEditor(editor: Editor, index: number): unknown {
  const { workspace, session } = editor;
  const cohort = workspace.cohorts[index];
  const [rows, ld] = [rowCount(cohort), ldField(workspace, index)];
  const isTrivial = cohort.ld === undefined || (isGrid(cohort.ld) && sizeOf(cohort.ld) === 1);
  if (rows === 1 && isTrivial) return nothing;

  const missing = (): unknown =>
    html`${pasteBox({
      prompt: "Paste its LD here",
      onText: (text) => void readSquare(text).then((square) => session.edit(setLd(index, square))),
      onFiles: (files) => takeFiles(session, files, index),
    })}
    ${faultMessage(editor.takeFault(ld.field))}
    ${rows ? html`<div>${link("Type it, starting from no LD", () => session.edit(ld.write(identity(rows))))}</div>` : nothing}`;
  return html`<div class="caption">LD, as signed <i>r</i></div>
    ${cohort.ld === undefined ? missing() : squareEditor(editor, ld)} ${sliderList(ldSliders(editor, index))}`;
}

export const describeSource = ({ ldN }: Cohort): string =>
  ldN === undefined ? "" : ldN === "own" ? "own LD" : `LD from a panel of ${ldN || "…"}`;

/** Asked in the open when data have been pasted, or when the answer depends on it. */
export function sourceQuestion(editor: Editor, index: number): unknown {
  const cohort = editor.workspace.cohorts[index];
  if (cohort.ldN !== undefined) return nothing;
  const fault = editor.takeFault(`${cohortField(editor.workspace, index)}.ldN`);
  if (!fault && cohort.table === undefined && !isPacked(cohort.ld)) return nothing;
  const answer = (ldN: Cell): (() => void) => editor.does(changeCohort(index, { ldN }));
  return html`<div class="callout stack ${fault ? "warning" : ""}" role="group" aria-label=${question}>
    <strong>${question}</strong>
    ${fault ? faultMessage(fault) : html`<p class="hint">LD from other people can invent signals, unless it is allowed for.</p>`}
    <div class="toolbar">
      <button @click=${answer("own")}>The same people</button>
      <button @click=${answer(500)}>A reference panel of about 500</button>
    </div>
  </div>`;
}

const isPanel = ({ ldN }: Cohort): boolean => ldN !== undefined && ldN !== "own";

/** Stands in the open, since the size that one click gives is only a guess. */
export function panelSize(editor: Editor, index: number): unknown {
  const cohort = editor.workspace.cohorts[index];
  if (!isPanel(cohort)) return nothing;
  const path = `${cohortField(editor.workspace, index)}.ldN`;
  const fault = editor.takeFault(path);
  const onInput = (ldN: string): void => editor.session.edit(changeCohort(index, { ldN }), path);
  return html`${field({ label: "People in the LD reference panel", value: cohort.ldN, fault, onInput })}
  ${faultMessage(fault)}`;
}

export function sourceChoice({ workspace, session }: Editor, index: number): unknown {
  const cohort = workspace.cohorts[index];
  const sources: Options = [
    ["", "Not stated"],
    ["own", "The same people as the statistics"],
    ["panel", "A reference panel"],
  ];
  return select(question, sources, isPanel(cohort) ? "panel" : (cohort.ldN ?? ""), (source) =>
    session.edit(changeCohort(index, { ldN: source === "panel" ? 500 : source || undefined })),
  );
}
