// What the script of each analysis is made of.
import type { Aligned, Analyses, Problem } from "../engine/functions.ts";
import type { AlignedCohort, AlignedData, RegionalInput, RegionalTests } from "../generated/types.ts";
import type { Value } from "./languages.ts";

export interface Plan {
  templates: string[];
  /** The variables that the templates may use. Each one that is defined is a condition that holds. */
  data: Record<string, Value | undefined>;
  /** Further conditions, beside the keys of the result. */
  conditions: Record<string, boolean>;
}

const numbers = (list: number[]): Value | undefined => (list.length ? { numbers: list } : undefined);
const places = (list: number[]): Value | undefined => (list.length ? { places: list } : undefined);
const matrix = (entries: number[], rows: number): Value | undefined =>
  entries.length ? { matrix: entries, rows } : undefined;

/** The cohorts, and the conditions that follow from them. */
function cohortPlan({ cohorts }: AlignedData, variants: string[], adjust: boolean): Omit<Plan, "templates"> {
  const record = (cohort: AlignedCohort): Record<string, Value> => ({
    name: cohort.name,
    at: { places: cohort.places },
    b: { numbers: cohort.estimates },
    se: { numbers: cohort.se },
    n: numbers(cohort.n) ?? null,
    R: { matrix: cohort.ld, rows: cohort.se.length },
    wald: cohort.isAdjustable,
    decimals: cohort.decimals,
    panel: cohort.panel,
  });
  return {
    data: { variants: { texts: variants }, cohorts: { records: cohorts.map(record) } },
    conditions: {
      wald: adjust && cohorts.some(({ isAdjustable }) => isAdjustable),
      imperfect: cohorts.some(({ isPlain }) => !isPlain),
      unequal: cohorts.some(({ n }) => new Set(n).size > 1),
      panel: cohorts.some(({ panel }) => panel !== null),
      sampleSize: cohorts.length === 1 && cohorts[0].n.length > 0,
    },
  };
}

function regionalPlan({ pca, flm, custom }: Partial<RegionalInput>, data: AlignedData, result: RegionalTests): Plan {
  const [count, size] = [result.variants.length, flm?.size ?? 25];
  const customFixed = "custom" in result && custom?.effects !== "random";
  return {
    templates: ["scores", "regressions", "combinations"],
    data: {
      p_values: numbers(data.observed),
      own_weights: numbers(data.coefficients),
      maf: numbers(data.minorFrequencies),
      to_minor: data.signs.includes(-1) ? { numbers: data.signs } : undefined,
      beta_shape: numbers(data.betaShape),
      positions: numbers(data.positions),
      rhos: numbers(result.skatO?.grid?.map(({ rho }) => rho) ?? []),
      pca_share: pca?.variance ?? 0.85,
      flm_size: size,
      flm_order: flm?.order ?? 4,
      own_C: matrix(data.matrix, count),
    },
    conditions: {
      [flm?.basis ?? "fourier"]: count > size,
      customFixed,
      customRandom: "custom" in result && !customFixed,
      inverts: customFixed || ["mlr", "flm", "metaUsat"].some((test) => test in result),
    },
  };
}

/** A problem beside its own kind of result. */
type Solved = { [Name in keyof Analyses]: Problem<Name> & { result: Analyses[Name][1] } }[keyof Analyses];

function ownPlan(solved: Solved, data: AlignedData): Partial<Plan> {
  const people = data.observed.length;
  switch (solved.analysis) {
    case "likelihood":
    case "fit":
      return {
        data: {
          beta: numbers(data.coefficients),
          free: places(data.chosen),
          overlap: matrix(data.matrix, data.cohorts.length),
        },
        conditions: { standardized: solved.result.scale === "standardized" },
      };
    case "regionalTests":
      return regionalPlan(solved, data, solved.result);
    case "combine":
      return regionalPlan({}, data, solved.result);
    case "chiSquareMixture":
      return { data: { weights: numbers(data.coefficients), q: solved.q } };
    case "jointEffects":
      return { data: { given: places(data.chosen) } };
    case "stepwise":
      return {
        data: {
          threshold: solved.threshold ?? 5e-8,
          collinearity: solved.collinearity ?? 0.9,
          sumstep_selected: { texts: solved.result.selected },
        },
      };
    case "lasso":
      return {
        data: { penalty: solved.lambda ?? undefined },
        conditions: { reducedRank: solved.result.notes.some(({ code }) => code === "reduced-rank") },
      };
    case "checkLd":
      return {};
    case "summarize": {
      const names = solved.result.cohort.variants as string[] | undefined;
      return {
        data: {
          variants: { texts: names ?? Array.from({ length: data.matrix.length / people }, (_, j) => `v${j + 1}`) },
          genotypes: matrix(data.matrix, people),
          covariates: matrix(data.covariates, people),
          trait: numbers(data.observed),
        },
        conditions: { standardize: solved.standardize === true },
      };
    }
    case "regress":
      return {
        data: {
          terms: { texts: solved.result.names },
          predictors: matrix(data.matrix, people),
          outcome: numbers(data.observed),
        },
        conditions: { logistic: solved.family === "logistic", firth: solved.result.method === "firth" },
      };
  }
}

export function planScript(problem: Problem, [data, result]: Aligned): Plan {
  const adjust = !("adjust" in problem && problem.adjust === false);
  const shared = "variants" in result ? cohortPlan(data, result.variants, adjust) : undefined;
  const own = ownPlan({ ...problem, result } as Solved, data);
  return {
    templates: own.templates ?? [problem.analysis],
    data: { ...shared?.data, ...own.data },
    conditions: { ...shared?.conditions, ...own.conditions },
  };
}
