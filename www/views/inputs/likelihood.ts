// The inputs of the likelihood and its fit: β, the scale and the overlap.
import { html, nothing } from "lit";
import { call } from "../../element/call.ts";
import { readBlock } from "../../element/pasted.ts";
import type { Session } from "../../element/session.ts";
import { asNumber, filled, identity } from "../../workspace/cells.ts";
import { betaCells, setBeta, setBetaEntry } from "../../workspace/cohorts.ts";
import { toProblem } from "../../workspace/derive.ts";
import { changeSettings, cohortName, isText, merged } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { block, checkbox, faultMessage, type Options, segmented } from "./fields.ts";
import { grid } from "./grid.ts";
import { betaSliders } from "./sliders.ts";
import { squareEditor } from "./square.ts";
import { textField } from "./text.ts";

async function moveToBest(session: Session): Promise<void> {
  const { cohorts, scale, overlap } = toProblem(session.settled);
  const beta = session.report?.bestBeta ?? (await call("fit", merged({ cohorts, scale, overlap }))).beta;
  if (beta.every((value) => value !== null)) return session.edit(setBeta(beta));
  const message = "No one β fits best, because the LD cannot tell some variants apart. See the Best fit analysis.";
  session.tell({ message });
}

function betaGrid(editor: Editor): unknown {
  const { session, workspace, settings } = editor;
  const fault = editor.takeFault("beta");
  if (isText(settings.beta)) return textField("β", settings.beta, fault, (beta) => editor.set({ beta }, "beta"));

  const variants = session.report?.variants ?? workspace.betaVariants ?? [];
  const cells = betaCells(workspace, variants);
  const name = (index: number): string => variants[index] ?? `v${index + 1}`;
  async function paste(start: number, text: string): Promise<void> {
    const pasted = (await readBlock(text)).flat();
    const length = Math.max(cells.length, start + pasted.length);
    session.edit(setBeta(filled(length, (index) => pasted[index - start] ?? cells[index])));
  }
  if (!cells.length) return faultMessage(fault);
  // Each β has its slider beside it. Too many for sliders lie in one row instead.
  const sliders = betaSliders(editor);
  const isColumn = sliders.length > 0;
  return html`${grid({
    label: "True effects",
    rows: isColumn ? cells.length : 1,
    columns: isColumn ? 1 : cells.length,
    rowHeader: (row) => (isColumn ? name(row) : "β"),
    columnHeader: (column) => (isColumn ? html`<i>β</i>` : name(column)),
    cell: (row, column) => {
      const index = row + column;
      return { value: cells[index], label: `β of ${name(index)}`, id: `input.beta[${index}]` };
    },
    beside: isColumn ? (row) => sliders[row]?.rail : undefined,
    invalid: fault?.cell && (isColumn ? [fault.cell[0], 0] : [0, fault.cell[0]]),
    readOnly: editor.readOnly,
    onInput: (row, column, text) => session.edit(setBetaEntry(variants, row + column, text), `beta[${row + column}]`),
    onPaste: (row, column, text) => void paste(row + column, text),
  })}
  ${faultMessage(fault)}`;
}

export function betaEditor(editor: Editor): unknown {
  const { session, workspace } = editor;
  if (!session.report && !workspace.betaVariants && editor.settings.beta === undefined) return nothing;
  const isSolved = session.report !== undefined && !session.solver.fault;
  const beta = betaCells(workspace, session.report?.variants ?? []).map(asNumber);
  const isPinned = session.view.pinned !== undefined;
  const canPin = isSolved && !isText(editor.settings.beta) && beta.every((cell) => typeof cell === "number");
  const pin = (): void =>
    session.command({ kind: "view", change: { pinned: isPinned ? undefined : (beta as number[]) } });
  return block(
    "True effects to try",
    html`${betaGrid(editor)}
      <div class="toolbar action">
        <button ?disabled=${!isSolved} @click=${() => session.attempt(() => moveToBest(session))}>
          Move to best fit
        </button>
        <button ?disabled=${!isPinned && !canPin} title="Compare other values of β with this one" @click=${pin}>
          ${isPinned ? "Unpin β" : "Pin this β"}
        </button>
        <button class="quiet" @click=${editor.does(setBeta(undefined))}>Set to 0</button>
      </div>`,
  );
}

const scales: Options = [
  ["standardized", "Standardized"],
  ["per-allele", "Per allele"],
];

export function scaleChoice(editor: Editor): unknown {
  const { scale } = editor.session;
  const isDoubtful = scale === "standardized" && editor.workspace.cohorts.some(({ table }) => table !== undefined);
  return html`<div class="stack">
    <div class="scale">
      <span class="eyebrow">Scale</span>
      ${segmented("Scale", scales, scale, (chosen) => editor.set({ scale: chosen }))}
    </div>
    ${isDoubtful ? html`<p class="hint">Association software usually prints effects per allele. Check the scale.</p>` : nothing}
    ${faultMessage(editor.takeFault("scale"))}
  </div>`;
}

export function overlapEditor(editor: Editor): unknown {
  const { cohorts, model } = editor.workspace;
  const isOn = model.overlap !== undefined;
  if (cohorts.length < 2 && !isOn) return nothing;
  const matrix = (): unknown =>
    html`<p class="hint">The correlation of the cohorts’ sampling errors: 0 where no one is shared.</p>
      ${squareEditor(editor, {
        label: "Overlap",
        field: "overlap",
        id: "input.overlap",
        name: (index) => cohortName(cohorts[index] ?? {}, index),
        read: (workspace) => workspace.model.overlap,
        write: (overlap) => changeSettings({ overlap }),
      })}`;
  return html`<div class="stack">
    ${checkbox("The samples overlap", isOn, (on) => editor.set({ overlap: on ? identity(cohorts.length) : undefined }))}
    ${isOn ? matrix() : nothing}
  </div>`;
}
