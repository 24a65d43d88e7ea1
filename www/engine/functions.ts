// The input and the result of each function of the core, by name.
import type * as core from "../generated/types.ts";

export interface Analyses {
  likelihood: [core.LikelihoodInput, core.Likelihood];
  fit: [core.FitInput, core.Fit];
  regionalTests: [core.RegionalInput, core.RegionalTests];
  chiSquareMixture: [core.MixtureInput, core.PValue];
  combine: [core.CombineInput, core.RegionalTests];
  jointEffects: [core.JointInput, core.JointEffects];
  stepwise: [core.StepwiseInput, core.Stepwise];
  lasso: [core.LassoInput, core.Lasso];
  checkLd: [core.CheckLdInput, core.LdCheck];
  summarize: [core.SummarizeInput, core.Summary];
  regress: [core.RegressInput, core.Regression];
}

export type AnalysisName = keyof Analyses;

/** The name of an analysis and its input: the format of examples, saved files, links and the embedded element. */
export type Problem<Name extends AnalysisName = AnalysisName> = {
  [Each in Name]: {
    version: number;
    analysis: Each;
    title?: string;
    description?: string;
    /** The decimals with which it is meant to be shown. */
    digits?: number;
    /** These make it an exercise. */
    questions?: core.Question[];
  } & Analyses[Each][0];
}[Name];

export interface Exercise {
  problem: Problem;
  questions: core.Question[];
}

/** A problem's data as its analysis saw them, and its result. */
export type Aligned = [core.AlignedData, Analyses[AnalysisName][1]];

export interface TextInput {
  text: string;
  options?: core.TableOptions;
}

export interface Functions extends Analyses {
  solve: [Problem, Analyses[AnalysisName][1]];
  explain: [core.ExplainOptions & { problem: Problem }, string];
  checkWorking: [{ problem: Problem; claims: Record<string, string | number> }, core.Checked];
  exercise: [core.ExerciseInput, Exercise];
  simulate: [core.SimulateInput, core.Simulation];
  aligned: [{ problem: Problem }, Aligned];
  readTable: [TextInput, core.Table];
  describe: [TextInput, core.Description];
  readVector: [string, core.NumberList];
  readNumber: [string, number];
  readGrid: [string, { values: number[][]; columns?: string[]; notes: core.Note[] }];
  readLd: [string, core.MatrixLabels & { values: Float64Array }];
}
