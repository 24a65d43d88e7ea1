import type { Problem } from "../workspace/model.ts";
import { effectsExamples } from "./effects.ts";
import { likelihoodExamples } from "./likelihood.ts";
import { regionalExamples } from "./regional.ts";

/** The built-in examples by id, in the order in which they are offered. */
export const examples: Record<string, Problem> = { ...likelihoodExamples, ...regionalExamples, ...effectsExamples };

/** The test that an example is about, where that is not the first. */
export const exampleFocus: Partial<Record<string, string>> = {
  "mixed-directions": "skat",
  "smooth-effects": "flm",
  "ld-blocks": "pca",
  "two-variants": "mlr",
  "several-traits": "mlr",
};
