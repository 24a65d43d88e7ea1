// A correlation matrix: LD, the cohorts' overlap, or the correlation of scores.
import { html } from "lit";
import { readBlock, readSquare } from "../../element/pasted.ts";
import { cellOf, isGrid, isPacked, sizeOf, withMirrored } from "../../workspace/cells.ts";
import type { Cell, Change, Square, Workspace } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { faultMessage } from "./fields.ts";
import { grid } from "./grid.ts";
import { textField } from "./text.ts";

export interface SquareField {
  label: string;
  /** Its path in the problem. */
  field: string;
  /** The start of its cells' ids. */
  id: string;
  name(index: number): string;
  read(workspace: Workspace): Square | undefined;
  write(square: Square): Change;
  /** For a whole pasted matrix, where that is more than `write`. */
  replace?(square: Square): Change;
}

export const writeSquare =
  ({ read, write }: SquareField, row: number, column: number, block: Cell[][]): Change =>
  (workspace) => {
    const square = read(workspace);
    return isGrid(square) ? write(withMirrored(square, row, column, block))(workspace) : workspace;
  };

export function nameIn(square: Square | undefined, field: SquareField, index: number): string {
  return (isPacked(square) && square.labels?.[index]) || field.name(index);
}

export function squareEditor(editor: Editor, field: SquareField): unknown {
  const { session } = editor;
  const square = field.read(editor.workspace) ?? "";
  const fault = editor.takeFault(field.field);
  if (!isGrid(square))
    return textField(field.label, square, fault, (text) => session.edit(field.write(text), field.id));

  const name = (index: number): string => nameIn(square, field, index);
  async function paste(row: number, column: number, text: string): Promise<void> {
    // At the corner it is a whole matrix, which may have labels, be a triangle or have another size.
    if (row + column === 0) session.edit((field.replace ?? field.write)(await readSquare(text)));
    else session.edit(writeSquare(field, row, column, await readBlock(text)));
  }
  return html`${grid({
    label: field.label,
    rows: sizeOf(square),
    columns: sizeOf(square),
    rowHeader: name,
    columnHeader: name,
    cell: (row, column) => ({
      value: cellOf(square, row, column),
      label: `${field.label}, ${name(row)} with ${name(column)}`,
      id: row === column ? undefined : `${field.id}[${Math.min(row, column)}][${Math.max(row, column)}]`,
      isFixed: row === column && cellOf(square, row, column) === 1,
    }),
    invalid: fault?.cell,
    readOnly: editor.readOnly,
    onInput: (row, column, text) =>
      session.edit(writeSquare(field, row, column, [[text]]), `${field.id},${row},${column}`),
    onPaste: (row, column, text) => void paste(row, column, text),
  })}
  ${faultMessage(fault)}
  ${(isPacked(square) ? (square.notes ?? []) : []).map((note) => html`<p class="hint">${note}</p>`)}`;
}
