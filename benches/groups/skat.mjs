// SKAT and SKAT-O against raremetal.js and native R. The peers get the scores and their covariance ready made.
import { regionalTests } from "../../dist/index.js";
import { describe, locus, rowsOf } from "../lib/inputs.mjs";
import { loadRaremetal, packed, startSkat } from "../lib/peers.mjs";
import { gain, table } from "../lib/table.mjs";
import { expectClose, local, race } from "../lib/timing.mjs";
import { shapesFor } from "../lib/work.mjs";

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

function raremetalSide(Test, regions) {
  const given = regions.map(({ scores, covariance }) => [[...scores], rowsOf(covariance), [...scores].fill(1)]);
  return local(() => given.map((parts) => new Test().run(...parts, undefined, rhos)[1]));
}

function listContests({ SkatTest, SkatOptimalTest }, r) {
  // The peers' SKAT-O is an approximation, and none of them repairs negative eigenvalues.
  const skatO = { name: "SKAT-O", test: "skatO", tolerance: 0.25, loci: 1 };
  const inR = ([{ scores, covariance }]) => r.side("skatO", packed([scores, covariance]));
  return [
    {
      name: "SKAT",
      test: "skat",
      tolerance: 0.05,
      // The time of Davies' method varies a hundredfold from one locus to the next.
      loci: 10,
      peer: "raremetal.js",
      sideFor: (regions) => raremetalSide(SkatTest, regions),
      goal: (size) => (size < 200 ? 30 : 100),
    },
    { ...skatO, peer: "raremetal.js", sideFor: (regions) => raremetalSide(SkatOptimalTest, regions), goal: () => 500 },
    ...(r ? [{ ...skatO, peer: "R, SKAT", sideFor: inR, goal: () => 10 }] : []),
  ];
}

async function contest({ name, test, tolerance, loci, peer, sideFor, goal }, shape, seconds) {
  // Two variants of rank 1 stop R's SKAT-O.
  if (shape.singular && shape.size < 3) return undefined;
  if (peer === "raremetal.js" && shape.size > mostForRaremetal) return undefined;
  // Davies' method, which the peers use, loses small p-values.
  const signal = 1 / Math.sqrt(shape.cohorts ?? 1);
  const studies = Array.from({ length: loci }, (_, seed) => locus({ ...shape, signal, seed }));
  const theirs = await sideFor(studies.map(scoresOf));
  const ours = local(() => studies.map((cohorts) => regionalTests({ cohorts, tests: [test] })[test].p));
  const compare = (a, b) => expectClose(`${name}, ${peer}, ${shape.size} variants`, a, b, tolerance);
  const times = (await race([ours, theirs], { seconds, compare })).map((ms) => ms / loci);
  return gain(times, shape.size >= 10 && !shape.singular ? goal(shape.size) : 0);
}

export default async function skat({ sizes, seconds }) {
  const [raremetal, r] = [await loadRaremetal(), startSkat()];
  const row = table("SKAT: times as fast (Sumstep's ms / the peer's)", ["Work", "Peer", "Locus"], sizes);
  try {
    for (const terms of listContests(raremetal, r)) {
      for (const shape of shapesFor("SKAT")) {
        await row([terms.name, terms.peer, describe(shape)], (size) => contest(terms, { ...shape, size }, seconds));
      }
    }
  } finally {
    r?.stop();
  }
}
