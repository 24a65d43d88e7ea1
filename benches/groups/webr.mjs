// The same analyses in webR, on LAPACK. Its data are already in R, while Sumstep's are copied in and checked.
import * as sumstep from "../../dist/index.js";
import { candidate, describe, locus } from "../lib/inputs.mjs";
import { packed, startWebR } from "../lib/peers.mjs";
import { gain, table } from "../lib/table.mjs";
import { expectClose, local, race } from "../lib/timing.mjs";
import { shapesFor, work } from "../lib/work.mjs";

const fitted = ({ beta, se, cohorts, logLikelihood }) => [beta[0], se[0], cohorts[0].se[0], logLikelihood];

/** The function in analyses.R, the numbers of Sumstep's result that it returns, and their tolerances. */
const contests = {
  likelihood: ["likelihood", ({ logLikelihood }) => [logLikelihood]],
  fit: ["fit_per_allele", fitted],
  "fit, standardized": ["fit_standardized", fitted],
  "joint effects": [
    "joint_effects",
    ({ rSquared, joint }, { singular }) => [rSquared, ...(singular ? [] : [joint.p[0]])],
  ],
  SKAT: ["skat", ({ skat }) => [skat.eigenvalues[0], skat.statistic, skat.log10P], [1e-8, 1e-8, 0.1]],
  PCA: ["pca", ({ pca }) => [pca.chiSquare, pca.df]],
};

async function sideIn(webR, analysis, cohorts, { singular = false }) {
  const [{ z, n }] = cohorts;
  await webR.FS.writeFile("/tmp/locus", packed([candidate(z.length), ...cohorts.flatMap((c) => [c.z, c.se, c.ld])]));
  await webR.evalRVoid(`load_locus("/tmp/locus", ${z.length}, ${cohorts.length}, ${n}, ${Number(singular)})`);
  return async (count) => {
    const [ms, ...answer] = await webR.evalRRaw(`timed(${analysis}, ${count})`, "number[]");
    return { ms, answer };
  };
}

export default async function webr({ sizes, seconds, isChosen }) {
  const webR = await startWebR();
  const row = table("webR: times as fast (Sumstep's ms / webR's)", ["Work", "Locus"], sizes);
  try {
    for (const [name, [analysis, pick, tolerances = 1e-8]] of Object.entries(contests)) {
      // The R script has no fit at reduced rank, and no rule for variants in perfect LD.
      for (const shape of shapesFor(name).filter(({ singular }) => isChosen(name) && !(singular && pick === fitted))) {
        await row([name, describe(shape)], async (size) => {
          if (shape.singular && size < 10) return undefined;
          const cohorts = locus({ size, ...shape });
          const [method, input] = work[name](cohorts);
          const ours = local(
            () => sumstep[method](input),
            (result) => pick(result, shape),
          );
          const compare = (a, b) => expectClose(`${name}, webR, ${size} variants`, a, b, tolerances);
          const times = await race([ours, await sideIn(webR, analysis, cohorts, shape)], { seconds, compare });
          return gain(times, size >= 200 && !shape.singular ? 2 : 0);
        });
      }
    }
  } finally {
    webR.close();
  }
}
