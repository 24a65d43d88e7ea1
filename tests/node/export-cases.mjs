// Problems that are hard to export: awkward names, and every rule that changes a formula.

export const awkwardNames = [
  "<b>x</b>",
  "a_b$c",
  "=1+1",
  "x|y",
  "Zoë 東京",
  '");stop("run',
  "\\input{x}%",
  "+a,b",
  "![i](x)",
  "@c`d`",
];

const filled = (size, entry) => Array.from({ length: size }, (_, index) => entry(index));
const decaying = (size, r) => filled(size, (j) => filled(size, (k) => r ** Math.abs(j - k)));
const rounded = (matrix) => matrix.map((row) => row.map((entry) => Number(entry.toFixed(2))));

/** Twelve variants whose statistics go with their LD. */
function cohort(shift, changes) {
  const se = filled(12, (j) => 0.03 + 0.01 * ((j + shift) % 4));
  return {
    estimates: se.map((error, j) => error * (2 + 1.4 * Math.sin((j + shift) / 3))),
    se,
    n: 4000,
    frequencies: filled(12, (j) => (j % 5 === 3 ? 0.93 : 0.01 * (j + 1 + shift))),
    positions: filled(12, (j) => 100 * j + j * j),
    ld: decaying(12, 0.55 + 0.1 * shift),
    ldN: "own",
    ...changes,
  };
}

/** Each variant is the one at that place, or its mirror image if the place is negative. */
function withTwins(source, places, changes) {
  const [at, sign] = [places.map(Math.abs), places.map((place) => (place < 0 ? -1 : 1))];
  return {
    estimates: at.map((j, i) => sign[i] * source.estimates[j]),
    se: at.map((j) => source.se[j]),
    n: source.n,
    ld: at.map((j, i) => at.map((k, l) => sign[i] * sign[l] * source.ld[j][k])),
    ldN: "own",
    ...changes,
  };
}

const twins = (shift, changes) => withTwins(cohort(shift), [1, 2, -1, 3, 4, 3], changes);
const unequal = { n: filled(12, (j) => (j % 3 ? 4000 : 2500)) };
const smooth = (r) => filled(12, (j) => filled(12, (k) => r ** ((j - k) ** 2)));

/** Each is tried in every analysis of one cohort. */
const cohorts = {
  plain: cohort(0),
  "no-n": cohort(0, { n: undefined }),
  perfect: twins(0),
  rounded: cohort(0, { ld: rounded(smooth(0.9)) }),
  unequal: cohort(0, unequal),
  "unequal-twins": twins(0, { n: [3000, 4000, 3500, 4000, 3800, 4000] }),
  panel: cohort(1, { ldN: 100 }),
  shrunk: cohort(0, { ld: rounded(smooth(0.9)), shrink: 0.1 }),
};

const allTests = "burden skat skatO mlr pca flm acat acatO minP simpleM vt".split(" ");
const overlap = decaying(3, 0.3);
const three = [cohort(0), cohort(1, unequal), cohort(2)];
const pairedTwins = [twins(0), twins(1, { n: [3000, 4000, 3500, 4000, 3800, 4000] })];
const named = (shift, names, alleles) =>
  withTwins(cohort(shift), [1, 2, 3, 4], {
    variants: names,
    effectAlleles: alleles.split(""),
    otherAlleles: alleles.split("").map((allele) => (allele === "A" ? "G" : "A")),
    frequencies: [0.1, 0.8, 0.3, 0.05],
  });
const aligned = [named(0, ["a", "b", "c", "d"], "AAAA"), named(1, ["d", "b", "e", "a"], "GAAG")];
const transform = filled(12, (j) => [1, j % 2, j / 3]);

const genotypes = filled(60, (i) => filled(10, (j) => Math.floor(3 * Math.sin((i + 1) * (j + 2) + i * i) ** 2)));
const trait = genotypes.map((row, i) => 0.4 * row[0] + Math.cos(7 * i));
const covariates = filled(60, (i) => [i % 2, Math.sqrt(i)]);

const awkward = withTwins(cohort(0), [0, 1, 2, 3, 4, 5, 6, 7, 8, 8], {
  name: "=A1&<i>\nstop()",
  variants: awkwardNames,
});
const latinLetters = String.fromCodePoint(...filled(224, (index) => 160 + index)).replace(/.{16}/g, "$& ");
const heading = {
  title: "coding: nothing\nquit() # 100% & <b>",
  description: `1. $x_1$ ~ \\end{document} ${latinLetters}`,
};

/** Problems by name, each with the awkward names. */
export const awkwardProblems = problems(heading, {
  "names-likelihood": ["likelihood", { cohorts: [awkward], scale: "per-allele" }],
  "names-fit": ["fit", { cohorts: [awkward, { ...awkward, name: "-B" }], scale: "per-allele" }],
  "names-regional": ["regionalTests", { cohorts: [awkward], tests: ["burden", "mlr"] }],
  "names-combine": ["combine", { p: filled(10, (j) => 0.05 * (j + 1)), names: awkwardNames }],
  "names-joint": ["jointEffects", { cohort: awkward, given: awkwardNames.slice(0, 3) }],
  "names-stepwise": ["stepwise", { cohort: awkward, threshold: 0.3 }],
  "names-lasso": ["lasso", { cohort: awkward, lambda: 0.01 }],
  "names-check": ["checkLd", { cohort: awkward }],
  "names-summarize": ["summarize", { genotypes, trait, variants: awkwardNames }],
  "names-regress": ["regress", { predictors: genotypes, outcome: trait, names: awkwardNames }],
});

function problems(shared, inputs) {
  const problem = ([name, [analysis, input]]) => [name, { version: 1, analysis, ...shared, ...input }];
  return Object.fromEntries(Object.entries(inputs).map(problem));
}

const ofEachCohort = Object.entries(cohorts).flatMap(([kind, cohort]) => {
  const beta = cohort.se.map((_, j) => (j % 3 ? 0.01 : 0.05));
  const tests = cohort.positions ? allTests : allTests.filter((test) => !["flm", "vt"].includes(test));
  return [
    [`likelihood-${kind}`, ["likelihood", { cohorts: [cohort], beta, scale: "per-allele" }]],
    [`fit-${kind}`, ["fit", { cohorts: [cohort], scale: "standardized" }]],
    [`regional-${kind}`, ["regionalTests", { cohorts: [cohort], tests, flm: { size: 5 } }]],
    [`joint-${kind}`, ["jointEffects", { cohort }]],
    [`conditional-${kind}`, ["jointEffects", { cohort, given: ["v1", "v4"] }]],
    [`stepwise-${kind}`, ["stepwise", { cohort, threshold: 0.2 }]],
    ...(cohort.n ? [[`lasso-${kind}`, ["lasso", { cohort }]]] : []),
    [`check-${kind}`, ["checkLd", { cohort }]],
  ];
});

const ofEachScale = ["standardized", "per-allele"].flatMap((scale) => [
  [`overlap-${scale}`, ["likelihood", { cohorts: three, overlap, beta: { v2: 0.05 }, scale }]],
  [`overlap-fit-${scale}`, ["fit", { cohorts: three, overlap, scale }]],
  [`overlap-free-${scale}`, ["fit", { cohorts: three, overlap, free: ["v2", "v7"], scale }]],
  [`overlap-twins-${scale}`, ["fit", { cohorts: pairedTwins, overlap: decaying(2, 0.4), scale }]],
]);

const weights = { beta: [1, 25], threshold: 0.1, values: filled(12, (j) => j % 4) };
const strong = cohort(0, { estimates: cohort(0).estimates.map((estimate) => 5 * estimate) });

/** Problems by name, which between them reach every branch of the scripts. */
export const hardProblems = problems(
  {},
  {
    ...Object.fromEntries([...ofEachCohort, ...ofEachScale]),
    "digits-likelihood": ["likelihood", { cohorts: three, overlap, digits: 12 }],
    "digits-fit": ["fit", { cohorts: aligned, digits: 12 }],
    "digits-regional": ["regionalTests", { cohorts: aligned, tests: allTests.slice(0, 5), digits: 12 }],
    "digits-joint": ["jointEffects", { cohort: aligned[0], digits: 12 }],
    "nothing-free": ["fit", { cohorts: aligned, free: [] }],
    "tight-fit": [
      "fit",
      { cohorts: [cohort(0, { ld: smooth(0.78) }), cohort(1, { ld: smooth(0.77) })], scale: "standardized" },
    ],
    "tight-alone": ["fit", { cohorts: [cohort(0, { ld: smooth(0.78) })], scale: "standardized" }],
    "aligned-fit": ["fit", { cohorts: aligned }],
    "aligned-regional": ["regionalTests", { cohorts: aligned, weights: { beta: [1, 4] } }],
    weights: ["regionalTests", { cohorts: three, weights, tests: allTests, flm: { size: 3 } }],
    splines: ["regionalTests", { cohorts: [cohort(0)], tests: ["flm"], flm: { basis: "bspline", size: 6 } }],
    steps: ["regionalTests", { cohorts: [cohort(0)], tests: ["flm"], flm: { basis: "bspline", size: 4, order: 1 } }],
    "custom-fixed": [
      "regionalTests",
      { cohorts: [cohorts.rounded], weights, tests: ["custom"], custom: { transform } },
    ],
    "custom-random": [
      "regionalTests",
      { cohorts: [cohort(0)], adjust: false, tests: ["custom"], custom: { transform, effects: "random" } },
    ],
    "deep-tail": ["regionalTests", { cohorts: [strong], tests: allTests, pca: { variance: 0.5 } }],
    "one-variant": ["regionalTests", { cohorts: [{ z: [2.5], frequencies: [0.1], positions: [1] }], tests: allTests }],
    cancelling: ["regionalTests", { cohorts: [withTwins(cohort(0), [1, -1])] }],
    "combine-p": ["combine", { p: [0.01, 0.7, 0.2], correlation: overlap, tests: ["burden", "acat", "metaUsat"] }],
    "combine-twins": ["combine", { z: [2, 1, -2, 3, 1, 3], correlation: twins(0).ld, tests: ["mlr", "metaUsat"] }],
    "nothing-selected": ["stepwise", { cohort: cohort(0) }],
    "mixture-deep": ["chiSquareMixture", { weights: [3, 1, 1e-4, 0], q: 900 }],
    "mixture-shallow": ["chiSquareMixture", { weights: filled(300, (j) => 1 / (j + 9)), q: 2.5 }],
    covariates: ["summarize", { genotypes, trait, covariates }],
    "covariates-standardized": [
      "summarize",
      { genotypes: genotypes.map(([x]) => [x]), trait, covariates, standardize: true },
    ],
  },
);
