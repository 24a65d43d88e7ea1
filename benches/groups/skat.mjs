// SKAT and SKAT-O against raremetal.js and native R. The peers get the scores and their covariance ready made.
import { regionalTests } from "../../dist/index.js";
import { describe, locus, rowsOf } from "../lib/inputs.mjs";
import { loadRaremetal, packed, startSkat } from "../lib/peers.mjs";
import { gain, table } from "../lib/table.mjs";
import { expectClose, local, race } from "../lib/timing.mjs";

/** Past this size raremetal.js takes minutes. */
const mostForRaremetal = 200;
const rhos = [0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5, 0.999];

function scoresOf(cohorts) {
  const size = cohorts[0].z.length;
  const [scores, covariance] = [new Float64Array(size), new Float64Array(size * size)];
  for (const { z, se, ld } of cohorts) {
    z.forEach((value, j) => (scores[j] += value / se[j]));
    ld.forEach((r, i) => (covariance[i] += r / (se[i % size] * se[Math.floor(i / size)])));
  }
  return { scores, covariance };
}

function raremetalSide(Test, { scores, covariance }) {
  const given = [Array.from(scores), rowsOf(covariance), Array.from(scores, () => 1), undefined, rhos];
  return local(
    () => new Test().run(...given),
    ([, p]) => [p],
  );
}

export default async function skat({ sizes, seconds }) {
  const [raremetal, r] = [await loadRaremetal(), startSkat()];
  const fromRaremetal = (name) => (region) =>
    region.scores.length <= mostForRaremetal && raremetalSide(raremetal[name], region);
  const fromR = r && (({ scores, covariance }) => r.side("skatO", packed([scores, covariance])));
  // The peers' SKAT-O is an approximation, and none of them repairs negative eigenvalues.
  const contests = [
    ["SKAT", "skat", "raremetal.js", fromRaremetal("SkatTest"), 0.02, (size) => (size < 200 ? 30 : 100)],
    ["SKAT-O", "skatO", "raremetal.js", fromRaremetal("SkatOptimalTest"), 0.25, () => 500],
    ["SKAT-O", "skatO", "R, SKAT", fromR, 0.25, () => 10],
  ];
  const row = table("SKAT: times as fast (Sumstep's ms / the peer's)", ["Work", "Peer", "Locus"], sizes);
  try {
    for (const [name, test, peer, sideFor, tolerance, goal] of contests.filter((contest) => contest[3])) {
      for (const shape of [{}, { cohorts: 3 }, { singular: true }]) {
        await row([name, peer, describe(shape)], async (size) => {
          // Davies' method, which the peers use, loses small p-values. Two variants of rank 1 stop R's SKAT-O.
          if (shape.singular && size < 3) return undefined;
          const cohorts = locus({ size, ...shape, signal: 1 / Math.sqrt(shape.cohorts ?? 1) });
          const ours = local(
            () => regionalTests({ cohorts, tests: [test] }),
            (result) => [result[test].p],
          );
          const theirs = await sideFor(scoresOf(cohorts));
          const compare = (a, b) => expectClose(`${name}, ${peer}, ${size} variants`, a, b, tolerance);
          const hasGoal = size >= 10 && !shape.singular;
          return theirs ? gain(await race([ours, theirs], { seconds, compare }), hasGoal ? goal(size) : 0) : undefined;
        });
      }
    }
  } finally {
    r?.stop();
  }
}
