// A problem, from anywhere, into a workspace. Only its shape is checked here; the core judges its content.
import { bulk } from "../engine/bulk.ts";
import { SumstepError } from "../engine/error.ts";
import { filled, flatten, packIfLarge, rowsOf } from "./cells.ts";
import {
  analyses,
  type Analysis,
  type Cell,
  changeSettings,
  type Cohort,
  columnKeys,
  inputOf,
  isRecord,
  isText,
  keepText,
  type Measure,
  merged,
  type Settings,
  type Square,
  textOf,
  type Vector,
  type Workspace,
} from "./model.ts";
import { namesCovariate } from "./people.ts";

function refuse(field: string, wanted: string): never {
  throw new SumstepError({ field, message: `This is not a Sumstep problem: ${field} should be ${wanted}.` });
}

const isCell = (value: unknown): value is Cell => typeof value === "string" || typeof value === "number";
const isCells = (value: unknown): value is Cell[] => Array.isArray(value) && value.every(isCell);
const unwrapped = (value: unknown): unknown => (isRecord(value) && "bulk" in value ? value.data : value);

function toVector(value: unknown, field: string): Vector | undefined {
  if (value == null) return undefined;
  if (isText(value)) return keepText(textOf(value));
  if (value instanceof Float64Array) return Array.from(value);
  return isCells(value) ? [...value] : refuse(field, "a list of values");
}

/** `height` tells how a flat array is cut into rows. */
function toRows(value: unknown, field: string, height: (length: number) => number): Cell[][] {
  if (value instanceof Float64Array) return rowsOf(value, Math.ceil(value.length / height(value.length)));
  return Array.isArray(value) && value.every(isCells) ? value.map((row) => [...row]) : refuse(field, "a list of rows");
}

function toSquare(given: unknown, field: string): Square | undefined {
  const value = unwrapped(given);
  if (value == null) return undefined;
  if (isText(value)) return keepText(textOf(value));
  if (value instanceof Float64Array && value.length > 900) return toSquare({ values: value }, field);
  if (!isRecord(value)) return packIfLarge(toRows(value, field, Math.sqrt));

  const inner = unwrapped(value.values);
  const values = inner instanceof Float64Array ? inner.slice() : flatten(toRows(inner, field, Math.sqrt));
  if (!values || !Number.isInteger(Math.sqrt(values.length))) refuse(field, "a square of numbers");
  const [labels, alleles, otherAlleles] = ["labels", "alleles", "otherAlleles"].map((key) => toNames(value, key));
  return merged({ values: bulk(values), labels, alleles, otherAlleles });
}

function toNames(owner: Settings, key: string): string[] | undefined {
  const value = owner[key];
  if (value == null) return undefined;
  return isCells(value) ? value.map(String) : refuse(key, "a list of names");
}

function checkKinds(owner: Settings, keys: string[], isRight: (value: unknown) => boolean, wanted: string): void {
  for (const key of keys) if (owner[key] != null && !isRight(owner[key])) refuse(key, wanted);
}

export function toCohort(given: unknown, field = "cohort"): Cohort {
  if (!isRecord(given)) refuse(field, "an object");
  checkKinds(given, ["name", "ldN", "shrink"], isCell, "text or a number");
  checkKinds(given, ["table"], isText, "text");
  checkKinds(given, ["tableOptions", "rename"], isRecord, "an object");
  const cohort: Settings = { ...given, ld: toSquare(given.ld, `${field}.ld`) };
  for (const key of [...columnKeys, "table"]) {
    if (key !== "n" || typeof given.n !== "number") cohort[key] = toVector(given[key], `${field}.${key}`);
  }
  for (const key of ["turn", "exclude"]) cohort[key] = toNames(given, key);
  return Object.fromEntries(Object.entries(cohort).filter(([, value]) => value != null));
}

/** The keys under which an analysis of individuals takes its predictors, its outcome and their names. */
export const peopleKeys = (analysis: Analysis): [string, string, string] =>
  analysis === "summarize" ? ["genotypes", "trait", "variants"] : ["predictors", "outcome", "names"];

/** Takes the individuals out of `input`. Pasted text and ragged rows stay behind, as they were given. */
function takePeople(analysis: Analysis, input: Settings): Measure[] {
  const [x, y, names] = peopleKeys(analysis);
  const trait = toVector(input[y], y);
  if (!Array.isArray(trait) || isText(input[x]) || isText(input.covariates)) return [];
  const tables = [x, "covariates"].map((key) => toRows(input[key] ?? [], key, () => trait.length));
  if (tables.some((rows) => rows.some((row) => row.length !== rows[0].length))) return [];

  const [variants, covariates] = tables.map((rows) => filled(rows[0]?.length ?? 0, (j) => rows.map((row) => row[j])));
  const given = toNames(input, names);
  for (const key of [x, y, names, "covariates"]) delete input[key];
  // A regression lists its covariates last among the predictors.
  const roleAt = (j: number): Measure["role"] =>
    analysis === "regress" && j > 0 && given?.slice(j).every(namesCovariate) ? "covariate" : "variant";
  return [
    ...variants.map((values, j): Measure => ({ name: given?.[j] ?? "", role: roleAt(j), values })),
    ...covariates.map((values): Measure => ({ name: "", role: "covariate", values })),
    { name: "", role: "trait", values: trait },
  ];
}

/** The workspace that holds just this problem. */
export function toWorkspace(problem: unknown): Workspace {
  if (!isRecord(problem)) refuse("the whole", "an object with a version and an analysis");
  const { version, analysis: named, digits, ...input } = problem;
  if (typeof version === "number" && version > 1) {
    const message = "This problem was made by a newer version of Sumstep. Open it in the latest version.";
    throw new SumstepError({ field: "version", message });
  }
  if (version !== 1) refuse("version", "1");
  const analysis = analyses.find((name) => name === named) ?? refuse("analysis", `one of ${analyses.join(", ")}`);
  checkKinds(input, ["title", "description", "scale"], (value) => typeof value === "string", "text");
  checkKinds(input, ["questions"], (value) => Array.isArray(value) && value.every(isRecord), "a list of questions");

  checkKinds(problem, ["digits"], Number.isInteger, "a whole number");

  const kind = inputOf(analysis);
  let cohorts: Cohort[] = [];
  if (kind === "cohort") cohorts = [toCohort(input.cohort)];
  if (kind === "cohorts") {
    if (!Array.isArray(input.cohorts) || !input.cohorts.length) refuse("cohorts", "a list of one or more cohorts");
    cohorts = input.cohorts.map((cohort, index) => toCohort(cohort, `cohorts[${index}]`));
  }
  if (cohorts.length) delete input[kind];
  const people = kind === "people" ? takePeople(analysis, input) : [];
  for (const key of ["overlap", "correlation"]) input[key] = toSquare(input[key], key);
  for (const key of ["z", "p"]) input[key] = toVector(input[key], key);
  for (const key of ["given", "free", "tests", "names"]) input[key] = toNames(input, key);
  if (!isRecord(input.beta)) input.beta = toVector(input.beta, "beta");

  const data = { cohorts, people, chosen: 0, isExample: false, digits: (digits ?? undefined) as number | undefined };
  return changeSettings(input)({ version: 1, analysis, ...data, model: {}, settings: {}, simulation: {} });
}

/** The workspace for the text of a link or a file. */
export function parseProblem(json: string): Workspace {
  let problem: unknown;
  try {
    problem = JSON.parse(json);
  } catch (cause) {
    throw new SumstepError(`This is not a Sumstep problem, since it is not whole JSON: ${(cause as Error).message}`);
  }
  return toWorkspace(problem);
}
