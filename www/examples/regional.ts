import { filled } from "../workspace/cells.ts";
import type { Problem } from "../workspace/model.ts";
import { decaying, example, own, pair, slight, turned } from "./parts.ts";

const gene = {
  se: [0.11, 0.14, 0.09, 0.16, 0.12, 0.1, 0.15, 0.13],
  frequencies: [0.0083, 0.0051, 0.0125, 0.0039, 0.007, 0.0101, 0.0045, 0.006],
  positions: [1200, 1850, 2300, 3400, 3900, 5100, 5600, 6800],
  n: 5000,
  ld: slight(8),
};

export const regionalExamples: Record<string, Problem> = {
  "same-direction": example(
    "regionalTests",
    "Effects in one direction",
    "Eight rare variants each raise the trait a little. None stands out alone, and their sum does: the burden test wins.",
    { cohorts: [own({ estimates: [0.19, 0.2, 0.17, 0.24, 0.22, 0.16, 0.21, 0.23], ...gene })], flm: { size: 5 } },
  ),
  "mixed-directions": example(
    "regionalTests",
    "Effects in both directions",
    "Two variants raise the trait and one lowers it. They cancel in a sum, but not in a sum of squares: SKAT wins.",
    { cohorts: [own({ estimates: [0.31, 0.05, -0.33, -0.06, 0.04, 0.3, -0.03, -0.09], ...gene })], flm: { size: 5 } },
  ),
  "smooth-effects": example(
    "regionalTests",
    "Effects that follow position",
    "The effects rise in the first half of the gene and dip in the second. One wave describes them with three " +
      "numbers instead of fourteen: the functional linear model wins.",
    {
      cohorts: [
        own({
          z: [0.6, 1.1, 2, 1.7, 2.2, 1.3, 0.4, -0.3, -0.9, -1.2, -2.1, -1.6, -1.9, -0.8],
          positions: filled(14, (index) => 1000 + 500 * index),
          ld: turned(decaying(14, 0.2), 7),
        }),
      ],
      flm: { size: 3 },
    },
  ),
  "ld-blocks": example(
    "regionalTests",
    "One LD block",
    "Eight variants fall into two tight blocks, so they ask only two questions. The smaller block holds the signal. " +
      "The sums are swayed by the larger, and MLR pays for eight: principal components win.",
    {
      cohorts: [
        own({
          z: [-0.4, -0.2, -0.5, -0.1, -0.3, 3.5, 3.7, 3.4],
          positions: [1000, 1400, 2100, 2500, 3000, 5200, 5600, 6300],
          ld: filled(8, (row) => filled(8, (column) => (row === column ? 1 : row < 5 === column < 5 ? 0.9 : 0))),
        }),
      ],
      flm: { size: 5 },
    },
  ),
  "rare-weights": example(
    "regionalTests",
    "Rare variants",
    "Only the rarest variants have an effect. Beta weights let them outvote the common ones: switch the weights " +
      "off, and burden and SKAT lose the signal. MLR does not notice.",
    {
      cohorts: [
        own({
          estimates: [0.42, 0.01, 0.31, -0.02, 0.46, 0.02],
          se: [0.16, 0.034, 0.112, 0.042, 0.18, 0.058],
          frequencies: [0.004, 0.095, 0.008, 0.06, 0.003, 0.03],
          positions: gene.positions.slice(0, 6),
          n: 5000,
          ld: slight(6),
        }),
      ],
      tests: ["burden", "skat", "skatO", "mlr", "pca", "flm", "acat", "acatO", "minP", "simpleM", "vt"],
      weights: { beta: [1, 25] },
      flm: { size: 3 },
    },
  ),
  "two-variants": example(
    "regionalTests",
    "Two variants against their LD",
    "Linked variants should have like z-scores. These are modest but opposite, which only multiple regression " +
      "finds surprising.",
    { cohorts: [own({ z: [1.8, -1.2], ld: pair(0.6) })], tests: ["burden", "skat", "skatO", "mlr"] },
  ),
  "meta-analysis": example(
    "regionalTests",
    "A gene in two studies",
    "Each study brings its own LD, and not quite the same variants. They are matched by name, and their scores add.",
    {
      cohorts: [
        own({
          name: "Study 1",
          variants: ["rs11", "rs12", "rs13", "rs14"],
          estimates: [0.21, 0.12, 0.25, 0.04],
          se: [0.11, 0.14, 0.12, 0.1],
          positions: [1200, 1850, 2300, 3400],
          ld: decaying(4, 0.3),
        }),
        own({
          name: "Study 2",
          variants: ["rs11", "rs13", "rs14", "rs15"],
          estimates: [0.17, 0.28, -0.03, 0.19],
          se: [0.09, 0.13, 0.12, 0.15],
          positions: [1200, 2300, 3400, 3900],
          ld: decaying(4, 0.1),
        }),
      ],
      flm: { size: 3 },
    },
  ),
  "several-traits": example(
    "combine",
    "Several traits at one variant",
    "One variant is tested against three correlated traits. The tests for a region serve here too, with the " +
      "traits’ correlation in place of LD.",
    {
      names: ["LDL", "Triglycerides", "Glucose"],
      z: [2.4, 1.9, -1.6],
      tests: ["burden", "skat", "skatO", "mlr", "pca", "metaUsat"],
      correlation: [
        [1, 0.5, 0.2],
        [0.5, 1, 0.3],
        [0.2, 0.3, 1],
      ],
    },
  ),
  "several-methods": example(
    "combine",
    "Several p-values for one gene",
    "Three methods tested the same data, so their p-values are correlated, by an unknown amount. The Cauchy " +
      "combination does not need to know it.",
    { names: ["Burden", "SKAT", "FLM"], p: [0.2, 0.0004, 0.02], tests: ["acat"] },
  ),
};
