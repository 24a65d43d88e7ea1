// Pasted text as cells or as a matrix. The core does the reading.
import { bulk } from "../engine/bulk.ts";
import { type Cell, keepText, merged, type Square } from "../workspace/model.ts";
import { call } from "./call.ts";

/** The matrix in `text`. Text that cannot be read is kept as it is, and the report then says where it fails. */
export async function readSquare(text: string): Promise<Square> {
  try {
    const { values, labels, alleles, otherAlleles, notes } = await call("readLd", text);
    // The report makes this remark itself, beside the result.
    const remarks = notes.filter(({ code }) => code !== "maybe-unsigned").map(({ message }) => message);
    return merged({ values: bulk(values), labels, alleles, otherAlleles, notes: remarks });
  } catch {
    return keepText(text);
  }
}

export async function kindOf(text: string): Promise<string> {
  if (/^\s*\{\s*"/.test(text)) return "problem";
  return call("describe", { text }).then(
    ({ kind }) => kind,
    () => "unknown",
  );
}

/** The cells of a pasted block. A spreadsheet's are kept as typed, so that a bad one is reported at its cell. */
export async function readBlock(text: string): Promise<Cell[][]> {
  const typed = text
    .replace(/^[\r\n]+|\s+$/g, "")
    .split(/\r\n?|\n/)
    .map((line) => line.split("\t").map((cell) => cell.trim()));
  if (!typed.some((cells) => cells.some((cell) => /[\s,;|&([]/.test(cell)))) return typed;
  try {
    if (typed.length === 1 && typed[0].length === 1) {
      return (await call("readVector", text)).values.map((value) => [value]);
    }
    return (await call("readGrid", text)).values;
  } catch {
    return typed;
  }
}
