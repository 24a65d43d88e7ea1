// Text that is pasted, dropped or opened: finds what it is and puts it in its place.
import { toSumstepError } from "../engine/error.ts";
import { readTextFile } from "../storage/files.ts";
import { isBlank } from "../workspace/cells.ts";
import { hasStatistics, rowCount, setLd, setTable } from "../workspace/cohorts.ts";
import { openAnalysis } from "../workspace/commands.ts";
import { parseProblem } from "../workspace/load.ts";
import { changeSettings, type Cohort, cohortName, inputOf, type Square } from "../workspace/model.ts";
import { type Measure, usesCohorts, type Workspace } from "../workspace/model.ts";
import { areGenotypes, measuresOf, peopleCount, setPeople } from "../workspace/people.ts";
import { namedScores, setScores } from "../workspace/scores.ts";
import { call } from "./call.ts";
import { kindOf, readSquare } from "./pasted.ts";
import type { Session } from "./session.ts";

interface Piece {
  text: string;
  fileName?: string;
  /** The cohort that it was pasted or dropped on. */
  target?: number;
}

interface Placed {
  workspace: Workspace;
  /** What the piece was taken for. */
  role: string;
  /** It took the place of other data, whose answer no longer applies. */
  isFresh?: boolean;
}

type Placing = (workspace: Workspace) => Placed;

const stemOf = (fileName?: string): string | undefined => fileName?.replace(/(\.\w+)?(\.b?gz)?$/, "");

const lacksLd = (cohort: Cohort): boolean => cohort.ld === undefined && rowCount(cohort) !== 1;

/** Statistics and LD that arrive at another kind of analysis bring up one that can use them. */
const withCohorts = (workspace: Workspace): Workspace =>
  usesCohorts(workspace.analysis) ? workspace : openAnalysis("jointEffects")(workspace);

const placeTable =
  ({ text, fileName, target }: Piece): Placing =>
  (given) => {
    const opened = withCohorts(given);
    const { cohorts, chosen, isExample } = opened;
    const isInstead = isExample && target === undefined;
    const before = isInstead ? { ...opened, cohorts: [cohorts[chosen]] } : opened;
    const waiting = cohorts.findIndex((cohort) => !hasStatistics(cohort));
    const index = isInstead ? 0 : (target ?? (waiting < 0 ? cohorts.length : waiting));
    const workspace = setTable(index, text, stemOf(fileName))(before);
    const role = `the statistics of ${cohortName(workspace.cohorts[index], index)}`;
    return { workspace, role, isFresh: workspace.cohorts.length === 1 };
  };

const placeLd =
  ({ fileName, target }: Piece, ld: Square): Placing =>
  (given) => {
    const workspace = withCohorts(given);
    const { cohorts, chosen } = workspace;
    const candidates = [
      target ?? -1,
      cohorts.findIndex(({ name }) => name && fileName?.startsWith(`${name}.`)),
      cohorts.findIndex(lacksLd),
    ];
    const index = candidates.find((candidate) => candidate >= 0) ?? chosen;
    return { workspace: setLd(index, ld)(workspace), role: `the LD of ${cohortName(cohorts[index], index)}` };
  };

/** The reader leaves out all six columns that start a PLINK .raw file, though the last of them is the trait. */
const withPhenotype = (text: string): string =>
  /^#?FID\s+IID\s+PAT\s/.test(text) ? text.replace(/^(\S+[ \t]+){5}/gm, "") : text;

async function readPeople(text: string): Promise<Measure[]> {
  const { values, columns } = await call("readGrid", withPhenotype(text));
  return measuresOf(values, columns);
}

const placePeople =
  (people: Measure[]): Placing =>
  (given) => ({
    workspace: setPeople(people)(inputOf(given.analysis) === "people" ? given : openAnalysis("summarize")(given)),
    role: `${peopleCount(people)} people. Check the role of each column`,
    isFresh: true,
  });

async function readScores(text: string, kind: string): Promise<Placing> {
  if (kind === "matrix") {
    const correlation = await readSquare(text);
    return (workspace) => ({ workspace: changeSettings({ correlation })(workspace), role: "the correlation" });
  }
  const scores = namedScores(text) ?? (await call("readVector", text));
  const role = `${scores.values.length} results to combine`;
  return (workspace) => ({ workspace: setScores(scores)(workspace), role, isFresh: true });
}

function isMostlyDigits(text: string): boolean {
  const count = (pattern: RegExp): number => text.slice(0, 2000).split(pattern).length;
  return count(/\d/) > count(/\p{L}/u);
}

async function read(piece: Piece, kind: string, input: string): Promise<Placing> {
  const { text } = piece;
  if (kind === "problem") {
    const workspace = parseProblem(text);
    return () => ({ workspace, role: "a whole problem", isFresh: true });
  }
  if (input === "people" || input === "scores") {
    try {
      return await (input === "people" ? readPeople(text).then(placePeople) : readScores(text, kind));
    } catch (thrown) {
      await call("readTable", { text }).catch(() => Promise.reject(thrown));
      return placeTable(piece);
    }
  }
  if (kind === "matrix") return placeLd(piece, await readSquare(text));
  if (kind === "vector") {
    throw new Error("This is one list of numbers. Click the first cell of the column that it is for, and paste there.");
  }
  if (kind === "grid" || withPhenotype(text) !== text) {
    const columns = await readPeople(text).catch(() => []);
    if (columns.some(({ values }) => areGenotypes(values))) return placePeople(columns);
    // Unless it starts as LD does, it is statistics whose columns have yet to be given their roles.
    if (columns.length && columns[0].values[0] !== 1) return placeTable(piece);
  }
  // For text of no known kind, the reader's refusal says what is missing.
  if (kind !== "table") await call(isMostlyDigits(text) ? "readLd" : "readTable", text);
  return placeTable(piece);
}

/** All that can be read is placed in one step to undo. The first piece that cannot is kept, with the reason. */
async function takePieces(session: Session, pieces: Piece[]): Promise<void> {
  session.tell({ message: "Reading…" });
  const kinds = await Promise.all(pieces.map(({ text }) => kindOf(text)));
  // Tables come first, so that each matrix finds the cohort that waits for it.
  const order = [...pieces.keys()].sort((a, b) => Number(kinds[a] === "matrix") - Number(kinds[b] === "matrix"));
  const placings: [Piece, Placing][] = [];
  let unread: Session["unread"];
  for (const index of order) {
    const { text, fileName } = pieces[index];
    try {
      placings.push([pieces[index], await read(pieces[index], kinds[index], inputOf(session.workspace.analysis))]);
    } catch (thrown) {
      const fault = toSumstepError(thrown).toJSON();
      unread ??= { text, fault: { ...fault, message: [fileName, fault.message].filter(Boolean).join(": ") } };
    }
  }

  let [workspace, isFresh] = [session.settled, false];
  const said = placings.map(([{ fileName }, place]) => {
    const placed = place(workspace);
    workspace = placed.workspace;
    isFresh ||= placed.isFresh === true;
    return `${fileName ? `${fileName} ` : ""}as ${placed.role}`;
  });
  if (isFresh) session.open(workspace);
  else if (said.length) session.edit(() => workspace);
  session.unread = unread;
  session.tell(said.length ? { message: `Read ${said.join("; ")}.`, canUndo: true } : undefined);
}

/** `target` is the cohort that the text was pasted on, if any. */
export function takeText(session: Session, text: string, target?: number): void {
  if (!isBlank(text)) void takePieces(session, [{ text, target }]);
}

export function takeFiles(session: Session, files: Iterable<File>, target?: number): void {
  const sorted = [...files].sort((a, b) => a.name.localeCompare(b.name));
  if (!sorted.length) return;
  session.tell({ message: "Reading…" });
  const toPiece = async (file: File): Promise<Piece> => ({
    text: await readTextFile(file),
    fileName: file.name,
    target: sorted.length > 2 ? undefined : target,
  });
  void session.attempt(async () => takePieces(session, await Promise.all(sorted.map(toPiece))));
}
