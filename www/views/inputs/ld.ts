// A cohort's LD, and where it comes from.
import { html, nothing } from "lit";
import { takeFiles } from "../../element/intake.ts";
import { readSquare } from "../../element/pasted.ts";
import { identity, isGrid, sizeOf } from "../../workspace/cells.ts";
import { changeCohort, rowCount, setLd } from "../../workspace/cohorts.ts";
import type { Cohort } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { faultMessage, field, link, type Options, select } from "./fields.ts";
import { cohortField, ldField } from "./places.ts";
import { ldSliders, sliderList } from "./sliders.ts";
import { squareEditor } from "./square.ts";
import { pasteBox } from "./text.ts";

export const sourceQuestionText = "Where does this LD come from?";
/** About the size of one ancestry in 1000 Genomes. */
export const usualPanel = 500;

export function ldEditor(editor: Editor, index: number): unknown {
  const { workspace, session } = editor;
  const cohort = workspace.cohorts[index];
  const [rows, ld] = [rowCount(cohort), ldField(workspace, index)];
  const isTrivial = cohort.ld === undefined || (isGrid(cohort.ld) && sizeOf(cohort.ld) === 1);
  const isSingle =
    rows === 1 || (cohort.ld === undefined && session.report?.variants.length === 1 && !session.solver.fault);
  if (isSingle && isTrivial) return nothing;

  const missing = (): unknown =>
    html`<div class=${editor.takeFault(ld.field) ? "wanted" : nothing}>
        ${pasteBox({
          prompt: "Paste its LD here",
          onText: (text) => void readSquare(text).then((square) => session.edit(setLd(index, square))),
          onFiles: (files) => takeFiles(session, files, index),
        })}
      </div>
      ${rows ? html`<div>${link("Type it, starting from no LD", () => session.edit(ld.write(identity(rows))))}</div>` : nothing}`;
  return html`<div class="caption">LD, as signed <i>r</i></div>
    ${cohort.ld === undefined ? missing() : squareEditor(editor, ld)} ${sliderList(ldSliders(editor, index))}`;
}

export const describeSource = ({ ldN }: Cohort): string =>
  ldN === undefined ? "" : ldN === "own" ? "own LD" : `LD from a panel of ${ldN || "…"}`;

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
  return select(sourceQuestionText, sources, isPanel(cohort) ? "panel" : (cohort.ldN ?? ""), (source) =>
    session.edit(changeCohort(index, { ldN: source === "panel" ? usualPanel : source || undefined })),
  );
}
