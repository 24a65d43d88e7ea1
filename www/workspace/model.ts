// All that a user has entered, valid or not. A workspace is plain data and is never changed in place.
import { type Bulk, bulk } from "../engine/bulk.ts";

export const analyses = [
  "likelihood",
  "fit",
  "regionalTests",
  "combine",
  "jointEffects",
  "stepwise",
  "lasso",
  "summarize",
  "regress",
] as const;
export type Analysis = (typeof analyses)[number];

/** A number, or the text typed in its place. */
export type Cell = string | number;
/** Pasted text. */
export type Text = string | Bulk<string>;
export type Vector = Cell[] | Text;
export type Settings = Record<string, unknown>;

/** A correlation matrix that was pasted, or is too large to copy on each keystroke. */
export interface Packed {
  values: Bulk<Float64Array>;
  labels?: string[];
  alleles?: string[];
  otherAlleles?: string[];
  /** Cells typed over `values`, by flat index. */
  edits?: Record<number, Cell>;
  /** What the reader said of the text. Only a matrix that the user pasted has this. */
  notes?: string[];
}
export type Square = Cell[][] | Text | Packed;

/** The fields of a cohort that may hold a value for each variant. */
export const columnKeys = [
  "variants",
  "estimates",
  "se",
  "z",
  "n",
  "frequencies",
  "positions",
  "effectAlleles",
  "otherAlleles",
] as const;
export type ColumnKey = (typeof columnKeys)[number];

export interface TableOptions {
  roles?: string[];
  swapAlleles?: boolean;
  region?: string;
}

export interface Cohort extends Partial<Record<Exclude<ColumnKey, "n">, Vector>> {
  name?: string;
  n?: Vector | number;
  table?: Text;
  tableOptions?: TableOptions;
  ld?: Square;
  ldN?: Cell;
  ldSigns?: string;
  shrink?: Cell;
  oddsRatios?: boolean;
  rename?: Record<string, string>;
  exclude?: string[];
  turn?: string[];
}

/** One measurement on every person. */
export interface Measure {
  name: string;
  role: "variant" | "covariate" | "trait" | "ignored";
  values: Cell[];
}

export interface Workspace {
  version: 1;
  analysis: Analysis;
  cohorts: Cohort[];
  /** The cohort that an analysis of one cohort uses. */
  chosen: number;
  /** The cohorts began as an example, so the user's first table replaces them. */
  isExample: boolean;
  /** What the likelihood and its fit have in common. */
  model: { scale?: string; overlap?: Square };
  /** The variants that the likelihood's β was entered for. */
  betaVariants?: string[];
  people: Measure[];
  /** The other top-level keys of each analysis's problem. */
  settings: Partial<Record<Analysis, Settings>>;
  simulation: Record<string, string>;
  digits?: number;
  /** The test or variant that the answer opens on. */
  focus?: string;
}

/** The format of examples, links and files. */
export interface Problem extends Settings {
  version: 1;
  analysis: Analysis;
  title?: string;
  description?: string;
}

export type Change = (workspace: Workspace) => Workspace;

const inputs = {
  likelihood: "cohorts",
  fit: "cohorts",
  regionalTests: "cohorts",
  combine: "scores",
  jointEffects: "cohort",
  stepwise: "cohort",
  lasso: "cohort",
  summarize: "people",
  regress: "people",
} as const;

/** What an analysis works on. */
export const inputOf = (analysis: Analysis): (typeof inputs)[Analysis] => inputs[analysis];

export const usesCohorts = (analysis: Analysis): boolean => inputOf(analysis).startsWith("cohort");

export const hasModel = (analysis: Analysis): boolean => analysis === "likelihood" || analysis === "fit";

export const isRecord = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

export const isText = (value: unknown): value is Text =>
  typeof value === "string" || (isRecord(value) && typeof value.data === "string");

export const textOf = (text: Text): string => (typeof text === "string" ? text : text.data);

/** Long text is posted and stored only once. */
export const keepText = (text: string): Text => (text.length > 20_000 ? bulk(text) : text);

export const settingsOf = (workspace: Workspace): Settings => workspace.settings[workspace.analysis] ?? {};

export const cohortName = (cohort: Cohort, index: number): string => cohort.name || `Cohort ${index + 1}`;

/** `base` with `change` laid over it, less the keys that are then undefined. */
export function merged<T extends object>(base: T, change: Partial<T> = {}): T {
  return Object.fromEntries(Object.entries({ ...base, ...change }).filter(([, value]) => value !== undefined)) as T;
}

/** Changes top-level keys of the problem. Undefined removes one. */
export const changeSettings =
  (change: Settings): Change =>
  (workspace) => {
    const { scale, overlap, ...own } = { ...workspace.model, ...change };
    const isShared = hasModel(workspace.analysis);
    const settings = merged(settingsOf(workspace), isShared ? own : change);
    return {
      ...workspace,
      model: isShared ? merged({ scale, overlap }) : workspace.model,
      settings: { ...workspace.settings, [workspace.analysis]: settings },
    };
  };
