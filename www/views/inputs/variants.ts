// A cohort's statistics, typed into a grid.
import { html, nothing } from "lit";
import { takeText } from "../../element/intake.ts";
import { kindOf, readBlock } from "../../element/pasted.ts";
import { filled, grown, withEntry, without } from "../../workspace/cells.ts";
import { cellColumns, cellsOf, changeCohort, changeVariants, rowCount } from "../../workspace/cohorts.ts";
import { hasStatistics, variantName, writeBlock } from "../../workspace/cohorts.ts";
import { cohortName, type ColumnKey, columnKeys, isText } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { checkbox, faultMessage } from "./fields.ts";
import { grid } from "./grid.ts";
import { cohortField, cohortId } from "./places.ts";
import { textField } from "./text.ts";

/** Each column's heading, and its name in full. */
const titles: Record<ColumnKey, [string, string]> = {
  variants: ["Variant", "Name"],
  estimates: ["Estimate", "Estimate"],
  se: ["SE", "Standard error"],
  z: ["z", "z-score"],
  n: ["n", "Sample size"],
  frequencies: ["Freq.", "Effect allele frequency"],
  positions: ["Position", "Position"],
  effectAlleles: ["Effect", "Effect allele"],
  otherAlleles: ["Other", "Other allele"],
};

const isWord = (key: ColumnKey): boolean => key === "variants" || key.endsWith("Alleles");

function variantGrid(editor: Editor, index: number): unknown {
  const { workspace, session } = editor;
  const cohort = workspace.cohorts[index];
  const [path, rows] = [cohortField(workspace, index), rowCount(cohort)];
  const keys = columnKeys.filter((key) => (key === "variants" ? !isText(cohort[key]) : Array.isArray(cohort[key])));
  const fault = editor.takeFault(...keys.map((key) => `${path}.${key}`));
  const faultColumn = keys.findIndex((key) => fault?.field.replace(/\[\d+\]$/, "") === `${path}.${key}`);

  function type(row: number, key: ColumnKey, text: string): void {
    const cells = filled(rows, (at) => cellsOf(cohort, key)[at] ?? "");
    session.edit(changeCohort(index, { [key]: withEntry(cells, row, text) }), `${path}.${key}[${row}]`);
  }
  async function paste(row: number, column: number, text: string): Promise<void> {
    if ((await kindOf(text)) === "table") return takeText(session, text, index);
    session.edit(writeBlock(index, row, keys.slice(column), await readBlock(text)));
  }

  return html`${grid({
    label: `Statistics of ${cohortName(cohort, index)}`,
    rows,
    columns: keys.length,
    columnHeader: (column) => html`<span title=${titles[keys[column]][1]}>${titles[keys[column]][0]}</span>`,
    cell: (row, column) => ({
      value: cellsOf(cohort, keys[column])[row] ?? "",
      label: `${titles[keys[column]][1]} of ${variantName(cohort, row)}, ${cohortName(cohort, index)}`,
      id: `${cohortId(workspace, index)}.${keys[column]}[${row}]`,
      placeholder: keys[column] === "variants" ? `v${row + 1}` : undefined,
      isText: isWord(keys[column]),
    }),
    invalid: fault?.cell && [fault.cell[0], faultColumn],
    readOnly: editor.readOnly,
    rowName: (row) => `${variantName(cohort, row)} from ${cohortName(cohort, index)}`,
    onInput: (row, column, text) => type(row, keys[column], text),
    onPaste: (row, column, text) => void paste(row, column, text),
    onRemove: (row) => session.edit(changeVariants(index, without(rows, row))),
  })}
  ${hasStatistics(cohort) ? faultMessage(fault) : html`<p class="hint wanted">Type the statistics, or paste a block or a whole table into a cell.</p>`}`;
}

export function variantEditor(editor: Editor, index: number): unknown {
  const { workspace, session } = editor;
  const cohort = workspace.cohorts[index];
  const texts = columnKeys.map((key) => {
    const [text, path] = [cohort[key], `${cohortField(workspace, index)}.${key}`];
    if (key === "n" || !isText(text)) return nothing;
    const write = (next: unknown): void => session.edit(changeCohort(index, { [key]: next }), path);
    return textField(titles[key][1], text, editor.takeFault(path), write);
  });
  return html`${rowCount(cohort) ? variantGrid(editor, index) : nothing} ${texts}`;
}

export function addVariant({ session, workspace }: Editor, index: number): void {
  const rows = rowCount(workspace.cohorts[index]);
  session.edit(changeVariants(index, grown(rows, rows + 1)));
}

export function columnChooser({ workspace, session }: Editor, index: number): unknown {
  const cohort = workspace.cohorts[index];
  const shown = cellColumns(cohort);
  const toggle = (key: ColumnKey, isWanted: boolean): void => {
    const start = typeof cohort[key] === "object" ? "" : (cohort[key] ?? "");
    session.edit(changeCohort(index, { [key]: isWanted ? filled(rowCount(cohort) || 1, () => start) : undefined }));
  };
  return html`<div class="choices" role="group" aria-label="Columns">
    ${columnKeys
      .slice(1)
      .map((key) =>
        checkbox(key === "n" ? "n for each variant" : titles[key][1], shown.includes(key), (on) => toggle(key, on)),
      )}
  </div>`;
}
