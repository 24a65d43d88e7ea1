// Text that is pasted, dropped or opened: finds what it is and puts it in its place.
import { bulk } from "../engine/bulk.ts";
import { toSumstepError } from "../engine/error.ts";
import { readTextFile } from "../storage/files.ts";
import { isBlank } from "../workspace/cells.ts";
import { replaceCohorts, rowCount, setLd, setTable } from "../workspace/cohorts.ts";
import { parseProblem } from "../workspace/load.ts";
import { type Cell, type Change, changeSettings, type Cohort, cohortName, inputOf } from "../workspace/model.ts";
import { keepText, merged, type Square } from "../workspace/model.ts";
import { measuresOf, setPeople } from "../workspace/people.ts";
import { call } from "./call.ts";
import type { Session } from "./session.ts";

interface Piece {
  text: string;
  fileName?: string;
}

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
  return (await call("describe", { text })).kind;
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

const hasStatistics = (cohort: Cohort): boolean =>
  [cohort.table, cohort.estimates, cohort.z].flat().some((cell) => typeof cell === "object" || !isBlank(cell));

const lacksLd = (cohort: Cohort): boolean => cohort.ld === undefined && rowCount(cohort) !== 1;

function place(session: Session, change: Change, message: string): void {
  session.unread = undefined;
  session.edit(change);
  session.tell({ message, canUndo: true });
}

function takeTable(session: Session, { text, fileName }: Piece, target?: number): void {
  const { cohorts, isExample } = session.workspace;
  const name = fileName?.replace(/(\.\w+)?(\.b?gz)?$/, "");
  if (target === undefined && isExample) {
    const change: Change = (workspace) =>
      setTable(0, text, name)({ ...replaceCohorts(cohorts[0])(workspace), isExample });
    return place(session, change, "Read as a table of statistics. It replaces the example.");
  }
  const waiting = cohorts.findIndex((cohort) => !hasStatistics(cohort));
  const index = target ?? (waiting < 0 ? cohorts.length : waiting);
  const label = cohorts[index]?.name || name || cohortName({}, index);
  place(session, setTable(index, text, name), `Read as a table of statistics for ${label}.`);
}

async function takeLd(session: Session, text: string, target?: number): Promise<void> {
  const ld = await readSquare(text);
  const { cohorts, chosen } = session.workspace;
  const index = target ?? (cohorts.some(lacksLd) ? cohorts.findIndex(lacksLd) : chosen);
  place(session, setLd(index, ld), `Read as LD for ${cohortName(cohorts[index], index)}.`);
}

async function takePiece(session: Session, piece: Piece, kind: string, target?: number): Promise<void> {
  const { text } = piece;
  const input = inputOf(session.workspace.analysis);
  if (kind === "problem") {
    session.open(parseProblem(text));
    session.tell({ message: `Opened ${piece.fileName ?? "the pasted problem"}.`, canUndo: true });
  } else if (input === "people") {
    const { values, columns } = await call("readGrid", text);
    const message = `Read ${values.length} people. Check the role of each column.`;
    place(session, setPeople(measuresOf(values, columns)), message);
  } else if (input === "scores" && kind === "matrix") {
    place(session, changeSettings({ correlation: await readSquare(text) }), "Read as the correlation.");
  } else if (input === "scores") {
    const { values } = await call("readVector", text);
    const key = session.workspace.settings.combine?.p ? "p" : "z";
    place(
      session,
      changeSettings({ [key]: values, names: undefined, title: undefined, description: undefined }),
      `Read as ${values.length} values of ${key}.`,
    );
  } else if (kind === "matrix") {
    await takeLd(session, text, target);
  } else if (kind === "vector") {
    throw new Error("This is one list of numbers. Click the first cell of the column that it is for, and paste there.");
  } else {
    // For text of no known kind, the reader's refusal says what is missing.
    if (kind !== "table") await call(kind === "grid" ? "readLd" : "readTable", text);
    takeTable(session, piece, target);
  }
}

async function takePieces(session: Session, pieces: Piece[], target?: number): Promise<void> {
  session.tell({ message: "Reading…" });
  const kinds = await Promise.all(
    pieces.map(async ({ text }) => (/^\s*\{\s*"/.test(text) ? "problem" : kindOf(text).catch(() => "unknown"))),
  );
  // Tables come first, so that each matrix finds the cohort that waits for it.
  const order = [...pieces.keys()].sort((a, b) => Number(kinds[a] === "matrix") - Number(kinds[b] === "matrix"));
  for (const index of order) {
    try {
      await takePiece(session, pieces[index], kinds[index], target);
    } catch (thrown) {
      const { text, fileName } = pieces[index];
      const fault = toSumstepError(thrown).toJSON();
      const message = fileName ? `${fileName}: ${fault.message}` : fault.message;
      session.unread = { text, fault: { ...fault, message } };
      return session.tell(undefined);
    }
  }
}

/** `target` is the cohort that the text was pasted on, if any. */
export function takeText(session: Session, text: string, target?: number): void {
  if (!isBlank(text)) void takePieces(session, [{ text }], target);
}

export function takeFiles(session: Session, files: Iterable<File>, target?: number): void {
  const sorted = [...files].sort((a, b) => a.name.localeCompare(b.name));
  if (!sorted.length) return;
  session.tell({ message: "Reading…" });
  Promise.all(sorted.map(async (file) => ({ text: await readTextFile(file), fileName: file.name }))).then(
    (pieces) => takePieces(session, pieces, pieces.length > 2 ? undefined : target),
    (thrown: unknown) => session.tell({ message: toSumstepError(thrown).message, isError: true }),
  );
}
