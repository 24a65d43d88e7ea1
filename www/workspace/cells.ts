// Numbers as typed, and the square grids that hold them.
import { bulk } from "../engine/bulk.ts";
import { type Cell, isRecord, isText, type Packed, type Square } from "./model.ts";

/** Problems up to this many variants are taken to be typed by hand. */
export const handSize = 12;
const packedAbove = 30;

export const filled = <T>(length: number, at: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => at(index));

export const isBlank = (cell: unknown): boolean => String(cell ?? "").trim() === "";

/** For sliders and single settings. Text that is not plainly a number stays text, for the core to read or refuse. */
export function asNumber(cell: Cell): Cell {
  const value = typeof cell === "number" || isBlank(cell) ? NaN : Number(cell.replace("−", "-"));
  return Number.isFinite(value) ? value : cell;
}

/** Sets one entry, padding with blanks up to it. */
export const withEntry = (cells: Cell[], index: number, cell: Cell): Cell[] =>
  filled(Math.max(cells.length, index + 1), (at) => (at === index ? cell : (cells[at] ?? "")));

export const isPacked = (square: unknown): square is Packed => isRecord(square) && isRecord(square.values);

export type Grid = Cell[][] | Packed;

export const isGrid = (square: Square | undefined): square is Grid => square !== undefined && !isText(square);

export const sizeOf = (grid: Grid): number => (isPacked(grid) ? Math.sqrt(grid.values.data.length) : grid.length);

export function cellOf(grid: Grid, row: number, column: number): Cell {
  if (!isPacked(grid)) return grid[row]?.[column] ?? "";
  const index = row * sizeOf(grid) + column;
  return grid.edits?.[index] ?? grid.values.data[index];
}

export const identity = (size: number): Grid =>
  packIfLarge(filled(size, (row) => filled(size, (column) => Number(row === column))));

export const rowsOf = (values: Float64Array, width: number): number[][] =>
  filled(Math.ceil(values.length / width), (row) => Array.from(values.subarray(row * width, (row + 1) * width)));

/** The flat form of a square of numbers, or undefined for anything else. */
export function flatten(rows: Cell[][]): Float64Array | undefined {
  if (!rows.every((row) => row.length === rows.length && row.every((cell) => typeof cell === "number"))) return;
  const values = new Float64Array(rows.length ** 2);
  rows.forEach((row, index) => values.set(row as number[], index * rows.length));
  return values;
}

export function packIfLarge(rows: Cell[][]): Grid {
  const values = rows.length > packedAbove && flatten(rows);
  return values ? { values: bulk(values) } : rows;
}

/** Writes a block with its corner at (top, left), and its mirror image. What falls outside is left out. */
export function withMirrored(grid: Grid, top: number, left: number, block: Cell[][]): Grid {
  const size = sizeOf(grid);
  const edits: Record<number, Cell> = isPacked(grid) ? { ...grid.edits } : {};
  block.slice(0, size - top).forEach((cells, down) =>
    cells.slice(0, size - left).forEach((cell, across) => {
      const [row, column] = [top + down, left + across];
      edits[row * size + column] = cell;
      // Where the block holds both r_jk and r_kj, both are kept, so that a disagreement is reported.
      edits[column * size + row] = block[column - top]?.[row - left] ?? cell;
    }),
  );
  if (isPacked(grid)) return { ...grid, edits };
  return filled(size, (row) => filled(size, (column) => edits[row * size + column] ?? cellOf(grid, row, column)));
}

/** The grid of the rows `sources`. A source of -1 is a new row, with `fill` off the diagonal. */
export function rearranged(grid: Grid, sources: number[], fill: Cell): Grid {
  const entry = (from: number, row: number, to: number, column: number): Cell =>
    from >= 0 && to >= 0 ? cellOf(grid, from, to) : row === column ? 1 : fill;
  return packIfLarge(sources.map((from, row) => sources.map((to, column) => entry(from, row, to, column))));
}

/** Sources for `rearranged` that keep the first `size` rows, and add new ones up to `newSize`. */
export const grown = (size: number, newSize: number): number[] => filled(newSize, (at) => (at < size ? at : -1));

/** Sources for `rearranged` that leave one row out. */
export const without = (size: number, index: number): number[] => grown(size, size).toSpliced(index, 1);
