import type { Cohort, Problem } from "../workspace/model.ts";
import { example, own, pair } from "./parts.ts";

const scale = "standardized";
const single = (name: string, estimate: number, se: number): Cohort => own({ name, estimates: [estimate], se: [se] });

export const likelihoodExamples: Record<string, Problem> = {
  "one-cohort": example(
    "likelihood",
    "One cohort",
    "Two linked variants, and a guess at their true effects. How well does the guess explain what was observed? " +
      "Change any number, and every step follows.",
    { cohorts: [own({ estimates: [0.3, 0.1], se: [0.2, 0.25], ld: pair(0.5) })], beta: [0.4, 0], scale, digits: 3 },
  ),
  "two-cohorts": example(
    "likelihood",
    "Two cohorts",
    "Two studies with no one in common measure the same variant. Their densities multiply, so their logs add.",
    { cohorts: [single("Cohort A", 0.18, 0.2), single("Cohort B", 0.008, 0.01)], beta: [0], scale, digits: 3 },
  ),
  "different-ld": example(
    "likelihood",
    "Different LD",
    "The same true effects leave different marks on two populations, because the second variant follows the first " +
      "loosely in one and closely in the other.",
    {
      cohorts: [
        own({ name: "Cohort A", estimates: [0.2, 0.04], se: [0.2, 0.2], ld: pair(0.2) }),
        own({ name: "Cohort B", estimates: [0.2, 0.16], se: [0.1, 0.1], ld: pair(0.8) }),
      ],
      beta: [0.2, 0],
      scale,
    },
  ),
  rounding: example(
    "likelihood",
    "Round last",
    "Add the two contributions as they are printed, and the last digit comes out wrong. Add first, and round once.",
    { cohorts: [single("Cohort A", 0.1786, 0.2), single("Cohort B", 0.0083134, 0.01)], beta: [0], scale, digits: 3 },
  ),
  overlap: example(
    "likelihood",
    "Overlapping samples",
    "These studies share some of their people, so they tend to err together, and their log likelihoods no longer " +
      "simply add. Set the overlap to 0 to see the difference.",
    { cohorts: [single("Cohort A", 0.3, 0.12), single("Cohort B", 0.26, 0.1)], beta: [0.1], overlap: pair(0.4), scale },
  ),
  "perfect-ld": example(
    "likelihood",
    "Perfect LD",
    "The first two variants are always inherited together, so the LD has no inverse. The second says nothing new, " +
      "though its effect still reaches the mean.",
    {
      cohorts: [
        own({
          estimates: [0.3, 0.3, 0.1],
          se: [0.2, 0.2, 0.25],
          ld: [
            [1, 1, 0.5],
            [1, 1, 0.5],
            [0.5, 0.5, 1],
          ],
        }),
      ],
      beta: [0.2, 0.2, 0],
      scale,
    },
  ),
  "common-effect": example(
    "fit",
    "One variant, four studies",
    "With a single variant, the best common β is the familiar inverse-variance average, and the test of " +
      "heterogeneity is Cochran’s Q.",
    {
      cohorts: [
        single("North", 0.12, 0.04),
        single("South", 0.21, 0.06),
        single("East", 0.02, 0.05),
        single("West", 0.15, 0.03),
      ],
      scale,
    },
  ),
  "two-ancestries": example(
    "fit",
    "Two ancestries",
    "Where LD is tight, it is hard to say which variant acts. A smaller cohort with looser LD settles it.",
    {
      cohorts: [
        own({ name: "Tight LD", estimates: [0.152, 0.147], se: [0.02, 0.02], ld: pair(0.95) }),
        own({ name: "Loose LD", estimates: [0.16, 0.04], se: [0.035, 0.035], ld: pair(0.3) }),
      ],
      scale,
    },
  ),
  "two-files": example(
    "fit",
    "Files from two programs",
    "Two studies as their software wrote them. They list the variants in different orders, and count different " +
      "alleles of rs2. Open the alignment to see what was turned.",
    {
      cohorts: [
        own({
          name: "North",
          table: "SNP A1 A2 freq b se p N\nrs1 A G 0.30 0.116 0.020 6.6e-9 6000\nrs2 C T 0.22 0.066 0.022 0.0027 6000",
          ld: pair(0.5),
        }),
        own({
          name: "South",
          table: "MarkerName Allele1 Allele2 Freq1 Effect StdErr\nrs2 t c 0.74 -0.041 0.029\nrs1 a g 0.35 0.104 0.027",
          ld: pair(-0.4),
          ldSigns: "effect",
        }),
      ],
      scale: "per-allele",
    },
  ),
};
