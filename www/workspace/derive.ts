// The problem that a workspace poses.
import { type Bulk, bulk } from "../engine/bulk.ts";
import { SumstepError } from "../engine/error.ts";
import { asNumber, filled, isBlank, isPacked, rowsOf, sizeOf } from "./cells.ts";
import { peopleKeys } from "./load.ts";
import {
  type Cell,
  type Cohort,
  columnKeys,
  hasModel,
  inputOf,
  isRecord,
  type Measure,
  merged,
  type Packed,
  type Problem,
  type Settings,
  settingsOf,
  type Workspace,
} from "./model.ts";

/** Keys, at any depth, whose typed text stands for numbers. */
const numericKeys = /^(n|ldN|shrink|threshold|collinearity|lambda|variance|size|order)$/;

/** Keeps the identity of results, so that unchanged data are neither rebuilt nor sent to the worker again. */
function memoised<K extends object, V>(compute: (key: K, field: string) => V): (key: K, field: string) => V {
  const known = new WeakMap<K, V>();
  return (key, field) => {
    if (!known.has(key)) known.set(key, compute(key, field));
    return known.get(key) as V;
  };
}

const editedValues = memoised((packed: Packed, field): Bulk<Float64Array> => {
  if (!packed.edits) return packed.values;
  const values = packed.values.data.slice();
  for (const [key, cell] of Object.entries(packed.edits)) {
    const [index, size] = [Number(key), sizeOf(packed)];
    const value = asNumber(typeof cell === "string" ? cell.replace(",", ".") : cell);
    if (typeof value === "string") {
      const [row, column] = [Math.floor(index / size), index % size];
      const message = `Row ${row + 1}, column ${column + 1} holds “${cell}”. Type a correlation from −1 to 1.`;
      throw new SumstepError({ field, message, cell: [row, column] });
    }
    values[index] = value;
  }
  return bulk(values);
});

function squareInput(square: unknown, field: string): unknown {
  if (!isPacked(square)) return square;
  const { labels, alleles, otherAlleles } = square;
  const values = editedValues(square, field);
  return (labels ?? alleles) ? merged({ values, labels, alleles, otherAlleles }) : values;
}

/** Leaves out blank settings, and reads the single numbers among the rest. */
function tidied(settings: Settings): Settings {
  const entries = Object.entries(settings).flatMap(([key, value]) => {
    if (value === undefined || value === "") return [];
    if (typeof value === "string" && numericKeys.test(key)) return [[key, asNumber(value)]];
    if (!isRecord(value) || !/^(tableOptions|weights|pca|flm|skatO|custom)$/.test(key)) return [[key, value]];
    const inner = tidied(value);
    if (Array.isArray(inner.beta)) inner.beta = inner.beta.map(asNumber);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries) as Settings;
}

const named = (names: Cell[]): string[] => names.map((name, j) => (isBlank(name) ? `v${j + 1}` : String(name)));

function cohortInput(cohort: Cohort, field: string): Settings {
  const input: Settings = { ...cohort, ld: squareInput(cohort.ld, `${field}.ld`) };
  for (const key of columnKeys) {
    const column = cohort[key];
    if (!Array.isArray(column)) continue;
    if (column.every(isBlank)) delete input[key];
    else if (key === "variants") input[key] = named(column);
  }
  // A blank here is a panel whose size has yet to be typed.
  if (isBlank(cohort.ldN)) delete input.ldN;
  return tidied(input);
}

/** The measures that are the columns of each matrix of the problem, by its key. */
export function peopleColumns({ people, analysis }: Workspace): Record<string, Measure[]> {
  const [x, y] = peopleKeys(analysis);
  const [variants, covariates, traits] = ["variant", "covariate", "trait"].map((role) =>
    people.filter((measure) => measure.role === role),
  );
  if (analysis === "regress") return { [x]: [...variants, ...covariates], [y]: traits };
  return { [x]: variants, covariates, [y]: traits };
}

function peopleInput(workspace: Workspace): Settings {
  const [x, y, names] = peopleKeys(workspace.analysis);
  if (!workspace.people.length) return {};
  const columns = peopleColumns(workspace);
  if (!columns[x].length || !columns[y].length) {
    throw new SumstepError({ field: x, message: "Mark one column as the trait, and at least one as a variant." });
  }
  const matrix = (measures: Measure[] = []): Cell[][] | undefined =>
    measures[0] && filled(measures[0].values.length, (row) => measures.map(({ values }) => values[row] ?? ""));
  const given = columns[x].map(({ name }) => name);
  return {
    [x]: matrix(columns[x]),
    [y]: columns[y][0].values,
    [names]: given.every(isBlank) ? undefined : named(given),
    covariates: matrix(columns.covariates),
  };
}

/** It throws a `SumstepError` for the few faults that no problem can express. */
export function toProblem(workspace: Workspace): Problem {
  const { analysis, cohorts, chosen } = workspace;
  const { title, description, ...settings } = settingsOf(workspace);
  const data = {
    cohorts: () => ({ cohorts: cohorts.map((cohort, index) => cohortInput(cohort, `cohorts[${index}]`)) }),
    cohort: () => ({ cohort: cohortInput(cohorts[chosen], "cohort") }),
    people: () => peopleInput(workspace),
    scores: () => ({}),
  }[inputOf(analysis)]();
  const input: Settings = { title, description, ...data, ...(hasModel(analysis) && workspace.model), ...settings };
  for (const key of ["overlap", "correlation"]) input[key] = squareInput(input[key], key);
  if (analysis === "combine" && Array.isArray(input.names)) {
    input.names = input.names.every(isBlank) ? undefined : named(input.names as Cell[]);
  }
  return { version: 1, analysis, ...tidied(input) };
}

function toPlain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toPlain);
  if (!isRecord(value)) return value instanceof Float64Array ? Array.from(value) : value;
  if (!("bulk" in value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toPlain(item)]));
  return value.data instanceof Float64Array ? rowsOf(value.data, Math.sqrt(value.data.length)) : value.data;
}

/** The problem as JSON can hold it, for a link, a file or a script. */
export function toPlainProblem(workspace: Workspace): Problem {
  return toPlain(merged(toProblem(workspace), { digits: workspace.digits })) as Problem;
}

/** Whether two pieces of plain data are equal. Typed arrays are compared by identity. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, j) => isSame(item, b[j]));
  if (!isRecord(a) || !isRecord(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}
