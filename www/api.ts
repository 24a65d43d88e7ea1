// The npm package: after `await init()`, every function is synchronous and returns plain data.
import { call, readFlatMatrix } from "./engine/core.ts";
import { SumstepError } from "./engine/error.ts";
import type { Analyses, AnalysisName, Functions, Problem } from "./engine/functions.ts";
import { guarded, instantiate } from "./engine/instance.ts";
import { compileWasm } from "./engine/loader.ts";
import type { MatrixLabels, NumberList, Table, TableOptions } from "./generated/types.ts";
import { resultCsv } from "./scripts/csv.ts";
import type { Language } from "./scripts/languages.ts";
import { writeScript } from "./scripts/script.ts";

export { SumstepError };
export type { AnalysisName, Exercise, Problem } from "./engine/functions.ts";
export type {
  Checked,
  CheckLdInput,
  CohortInput,
  CombineInput,
  EffectTable,
  ExerciseInput,
  ExplainOptions,
  Fit,
  FitInput,
  JointEffects,
  JointInput,
  Lasso,
  LassoInput,
  LdCheck,
  LdInput,
  Likelihood,
  LikelihoodInput,
  MatrixLabels,
  MixtureInput,
  Names,
  Note,
  NumberList,
  Numbers,
  PValue,
  Question,
  Rectangle,
  RegionalInput,
  RegionalTests,
  RegressInput,
  Regression,
  Scale,
  SimulateInput,
  Simulation,
  Stepwise,
  StepwiseInput,
  SummarizeInput,
  Summary,
  Table,
  TableOptions,
  Test,
  TestResult,
  Verdict,
} from "./generated/types.ts";

type Call<Name extends keyof Functions> = (input: Functions[Name][0]) => Functions[Name][1];

const bind =
  <Name extends keyof Functions>(name: Name): Call<Name> =>
  (input) =>
    guarded(() => call(name, input));

/** The problem in an input that may have no other keys than `others`. */
function problemOf(name: string, input: { problem: Problem }, ...others: string[]): Problem {
  const keys = ["problem", ...others];
  const field = input?.problem ? Object.keys(input).find((key) => !keys.includes(key)) : "problem";
  if (field === undefined) return input.problem;
  throw new SumstepError({ field, message: `${name} takes { ${keys.join(", ")} }. Give that, and nothing else.` });
}

let started: Promise<void> | undefined;

/** Starts the core, which is inside the package. It may be called any number of times. */
export function init(): Promise<void> {
  return (started ??= compileWasm().then(instantiate));
}

/** The joint log likelihood of the cohorts' estimates at β. */
export const likelihood: Call<"likelihood"> = bind("likelihood");
/** The common β of highest likelihood, with tests of association and heterogeneity. */
export const fit: Call<"fit"> = bind("fit");
/** Burden, SKAT, SKAT-O, MLR, PCA, FLM and others, with exact p-values. */
export const regionalTests: Call<"regionalTests"> = bind("regionalTests");
/** P(Σ wᵢχ²₁ > q). */
export const chiSquareMixture: Call<"chiSquareMixture"> = bind("chiSquareMixture");
/** The same tests of the z-scores or p-values of regions, traits or methods. */
export const combine: Call<"combine"> = bind("combine");
/** Marginal effects beside joint or conditional ones, equal to `lm()` on the individuals. */
export const jointEffects: Call<"jointEffects"> = bind("jointEffects");
/** Forward selection with backward elimination. */
export const stepwise: Call<"stepwise"> = bind("stepwise");
/** The lasso at one λ, or its path. */
export const lasso: Call<"lasso"> = bind("lasso");
/** Whether a cohort's statistics and LD fit each other, and which variants do not. */
export const checkLd: Call<"checkLd"> = bind("checkLd");
/** Genotypes and a trait, compressed to a cohort of summary statistics. */
export const summarize: Call<"summarize"> = bind("summarize");
/** Linear or logistic regression on individuals; Firth's under separation. */
export const regress: Call<"regress"> = bind("regress");
/** Seeded genotypes in LD, and a trait. */
export const simulate: Call<"simulate"> = bind("simulate");
/** A problem's worked steps as Markdown, LaTeX or HTML. */
export const explain: Call<"explain"> = bind("explain");
/** Marks numbers as they were written, and names the slip behind a wrong one. */
export const checkWorking: Call<"checkWorking"> = bind("checkWorking");
/** A problem fit for hand arithmetic, the same for the same seed. */
export const exercise: Call<"exercise"> = bind("exercise");

/** A problem's result as CSV. */
export function exportCsv(input: { problem: Problem }): string {
  return resultCsv(solve(problemOf("exportCsv", input)));
}

/** A short R or Python script that recomputes a problem's result. */
export function exportScript(input: { problem: Problem; language: Language }): string {
  const problem = problemOf("exportScript", input, "language");
  return writeScript(problem, bind("aligned")({ problem }), input.language);
}

/** The result of the analysis that a problem names. */
export function solve<Name extends AnalysisName>(problem: Problem<Name> & { analysis: Name }): Analyses[Name][1] {
  return guarded(() => call("solve", problem));
}

/** A pasted table of summary statistics, as a cohort's per-variant fields. */
export function readTable(text: string, options?: TableOptions): Table {
  return guarded(() => call("readTable", { text, options }));
}

/** A pasted list of numbers. */
export function readVector(text: string): NumberList {
  return guarded(() => call("readVector", { text }));
}

/** A pasted symmetric matrix, in full. The result can be given as a cohort's `ld`. */
export function readMatrix(text: string): MatrixLabels & { values: number[][] } {
  const { values: flat, ...labels } = guarded(() => readFlatMatrix(text));
  const size = Math.round(Math.sqrt(flat.length));
  // A plain loop is several times as fast as Array.from on a typed array.
  const row = (_: unknown, j: number): number[] => {
    const entries = new Array<number>(size);
    for (let k = 0; k < size; k++) entries[k] = flat[j * size + k];
    return entries;
  };
  return { values: Array.from({ length: size }, row), ...labels };
}
