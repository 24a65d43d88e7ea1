// Each piece of work: the function that does it, and its input for a locus.
import { candidate, individuals, matrixText, tableText } from "./inputs.mjs";

const sizeOf = ([{ z }]) => z.length;
const regional = (tests) => (cohorts) => ["regionalTests", { cohorts, tests }];
const fit = (scale) => (cohorts) => ["fit", { cohorts, scale }];

function regress(family, cohorts) {
  // A regression on individuals is for a few predictors.
  const { genotypes, trait } = individuals(Math.min(sizeOf(cohorts), 50));
  const outcome = family === "linear" ? trait : trait.map((value) => Number(value > 0));
  return ["regress", { predictors: genotypes, outcome, family }];
}

/** These take any number of cohorts. */
export const pooledWork = {
  likelihood: (cohorts) => ["likelihood", { cohorts, beta: candidate(sizeOf(cohorts)), scale: "per-allele" }],
  fit: fit("per-allele"),
  "fit, standardized": fit("standardized"),
  burden: regional(["burden"]),
  SKAT: regional(["skat"]),
  "SKAT-O": regional(["skatO"]),
  MLR: regional(["mlr"]),
  PCA: regional(["pca"]),
  FLM: regional(["flm"]),
  "six regional tests": regional(undefined),
  "ACAT-O": regional(["acatO"]),
  minP: regional(["minP"]),
  simpleM: regional(["simpleM"]),
  VT: regional(["vt"]),
};

/** These take one. */
export const singleWork = {
  "joint effects": ([cohort]) => ["jointEffects", { cohort }],
  conditional: ([cohort]) => ["jointEffects", { cohort, given: ["v1"] }],
  stepwise: ([cohort]) => ["stepwise", { cohort }],
  lasso: ([cohort]) => ["lasso", { cohort, lambda: 0.01 }],
  "lasso path": ([cohort]) => ["lasso", { cohort }],
  checkLd: ([cohort]) => ["checkLd", { cohort }],
  combine: ([{ z, ld }]) => ["combine", { z, correlation: ld }],
};

/** These make no use of the LD's rank. */
export const otherWork = {
  chiSquareMixture: ([{ frequencies }]) => ["chiSquareMixture", { weights: frequencies, q: frequencies.length }],
  summarize: (cohorts) => ["summarize", individuals(sizeOf(cohorts))],
  "regress, linear": (cohorts) => regress("linear", cohorts),
  "regress, logistic": (cohorts) => regress("logistic", cohorts),
  readMatrix: ([{ ld }]) => ["readMatrix", matrixText(ld)],
  readTable: ([cohort]) => ["readTable", tableText(cohort)],
  readVector: ([{ z }]) => ["readVector", z.join(", ")],
};

export const work = { ...pooledWork, ...singleWork, ...otherWork };

/** The shapes of locus on which a piece of work is timed. */
export function shapesFor(name) {
  if (name in otherWork) return [{}];
  return name in pooledWork ? [{}, { cohorts: 3 }, { singular: true }] : [{}, { singular: true }];
}
