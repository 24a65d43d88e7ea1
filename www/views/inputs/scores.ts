// The inputs of Combine: z-scores or p-values, and their correlation.
import { html, nothing } from "lit";
import { readBlock } from "../../element/pasted.ts";
import { grown, identity, isGrid, rearranged, sizeOf, without } from "../../workspace/cells.ts";
import { type Cell, changeSettings, isText, type Settings, settingsOf, type Square } from "../../workspace/model.ts";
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

const namesIn = ({ settings }: Editor): Cell[] => (settings.names ?? []) as Cell[];
const scoreName = (editor: Editor, row: number): string => String(namesIn(editor)[row] || `v${row + 1}`);

function scoreGrid(editor: Editor, key: string, scores: Cell[]): unknown {
  const keys = ["names", key];
  const columns = [scores.map((_, row) => namesIn(editor)[row] ?? ""), scores];
  const fault = editor.takeFault(...keys);
  const correlation = editor.settings.correlation as Square | undefined;

  /** Makes the rows `sources`, whose new ones have the correlation `fill`, with `block` written over them. */
  function write(sources: number[], fill: Cell, [top, left] = [0, 0], block: Cell[][] = []): Settings {
    const [names, values] = columns.map((cells, column) =>
      sources.map((source, row) => block[row - top]?.[column - left] ?? cells[source] ?? ""),
    );
    const isResized = isGrid(correlation) && sizeOf(correlation) === scores.length && sources.length !== scores.length;
    return { names, [key]: values, correlation: isResized ? rearranged(correlation, sources, fill) : correlation };
  }
  const rowsUpTo = (length: number): number[] => grown(scores.length, Math.max(scores.length, length));
  async function paste(row: number, column: number, text: string): Promise<void> {
    const block = await readBlock(text);
    const rows = column === 0 ? block : block.flat().map((cell) => [cell]);
    editor.set(write(rowsUpTo(row + rows.length), "", [row, column], rows));
  }
  const add = (): void =>
    editor.set(write(rowsUpTo(scores.length + 1), 0, [scores.length, 1], [[key === "z" ? 0 : 0.5]]));

  return html`${grid({
      label: "Results to combine",
      rows: scores.length,
      columns: 2,
      rowName: (row) => scoreName(editor, row),
      columnHeader: (column) => (column ? key : "Name"),
      cell: (row, column) => ({
        value: columns[column][row],
        label: `${column ? key : "Name"} of ${scoreName(editor, row)}`,
        id: `input.${keys[column]}[${row}]`,
        placeholder: column ? undefined : `v${row + 1}`,
        isText: column === 0,
      }),
      invalid: fault?.cell && [fault.cell[0], keys.indexOf(fault.field)],
      readOnly: editor.readOnly,
      onInput: (row, column, text) =>
        editor.set(write(rowsUpTo(0), "", [row, column], [[text]]), `${keys[column]}[${row}]`),
      onPaste: (row, column, text) => void paste(row, column, text),
      onRemove: (row) => editor.set(write(without(scores.length, row), 0)),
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
      name: (index) => scoreName(editor, index),
      read: (workspace) => settingsOf(workspace).correlation as Square | undefined,
      write: (correlation) => changeSettings({ correlation }),
    });
  return html`${block(
      "Results of regions, traits or methods",
      html`${segmented("The results are", kinds, key, (kind) => editor.set({ z: undefined, p: undefined, tests: undefined, [kind]: values }))}
      ${
        isText(values)
          ? textField(key, values, editor.takeFault(key), (text) => editor.set({ [key]: text }, key))
          : scoreGrid(editor, key, values as Cell[])
      }`,
    )}
    <div class="stack">
      ${checkbox("Their correlation is known", isKnown, (isOn) => editor.set({ correlation: isOn ? start() : undefined, tests: undefined }))}
      ${isKnown ? matrix() : nothing}
    </div>
    ${testChoice(editor, ["flm", "vt", "custom"])}`;
}
