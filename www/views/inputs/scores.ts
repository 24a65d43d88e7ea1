// The inputs of Combine: z-scores or p-values, and their correlation.
import { html, nothing } from "lit";
import { readBlock } from "../../element/intake.ts";
import { filled, grown, identity, isGrid, rearranged, sizeOf, withEntry, without } from "../../workspace/cells.ts";
import { type Cell, changeSettings, isText, settingsOf, type Square } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { block, checkbox, faultMessage, link, type Options, segmented } from "./fields.ts";
import { grid } from "./grid.ts";
import { testChoice } from "./options.ts";
import { squareEditor } from "./square.ts";
import { textField } from "./text.ts";

const kinds: Options = [
  ["z", "z-scores"],
  ["p", "p-values"],
];

function scoreGrid(editor: Editor, key: string, cells: Cell[]): unknown {
  const fault = editor.takeFault(key);
  const correlation = editor.settings.correlation as Square | undefined;
  function resize(values: Cell[], sources: number[], fill: Cell): void {
    const isInStep = isGrid(correlation) && sizeOf(correlation) === cells.length;
    editor.set({ [key]: values, correlation: isInStep ? rearranged(correlation, sources, fill) : correlation });
  }
  async function paste(top: number, text: string): Promise<void> {
    const pasted = (await readBlock(text)).flat();
    const length = Math.max(cells.length, top + pasted.length);
    resize(
      filled(length, (row) => pasted[row - top] ?? cells[row]),
      grown(cells.length, length),
      "",
    );
  }
  const add = (): void => resize([...cells, key === "z" ? 0 : 0.5], grown(cells.length, cells.length + 1), 0);
  return html`${grid({
      label: "Results to combine",
      rows: cells.length,
      columns: 1,
      rowHeader: (row) => String(row + 1),
      rowName: (row) => `result ${row + 1}`,
      columnHeader: () => key,
      cell: (row) => ({ value: cells[row], label: `${key} of result ${row + 1}`, id: `input.${key}[${row}]` }),
      invalid: fault?.cell,
      readOnly: editor.readOnly,
      onInput: (row, _, text) => editor.set({ [key]: withEntry(cells, row, text) }, `${key}[${row}]`),
      onPaste: (row, _, text) => void paste(row, text),
      onRemove: (row) => resize(cells.toSpliced(row, 1), without(cells.length, row), 0),
    })}
    ${faultMessage(fault)}
    <div class="after-grid">${link("+ Result", add, "Add a result")}</div>`;
}

export function scoresEditor(editor: Editor): unknown {
  const { settings } = editor;
  const key = settings.p === undefined ? "z" : "p";
  const values = settings[key] ?? [""];
  const isKnown = settings.correlation !== undefined;
  const start = (): Square => (Array.isArray(values) ? identity(values.length) : " ");
  const matrix = (): unknown =>
    squareEditor(editor, {
      label: "Correlation",
      field: "correlation",
      id: "input.correlation",
      name: (index) => String(index + 1),
      read: (workspace) => settingsOf(workspace).correlation as Square | undefined,
      write: (correlation) => changeSettings({ correlation }),
    });
  return html`${block(
      "Results of regions, traits or methods",
      html`${segmented("The results are", kinds, key, (kind) => editor.set({ z: undefined, p: undefined, [kind]: values }))}
      ${
        isText(values)
          ? textField(key, values, editor.takeFault(key), (text) => editor.set({ [key]: text }, key))
          : scoreGrid(editor, key, values as Cell[])
      }`,
    )}
    <div class="stack">
      ${checkbox("Their correlation is known", isKnown, (isOn) => editor.set({ correlation: isOn ? start() : undefined }))}
      ${isKnown ? matrix() : nothing}
    </div>
    ${testChoice(editor, ["flm", "vt", "custom"])}`;
}
