import type { Problem } from "../workspace/model.ts";
import { linkedPeople, simpsonPeople } from "./individuals.ts";
import { decaying, example, own, pair, turned } from "./parts.ts";

const twoSignals = own({
  estimates: [0.074, 0.098, 0.145, 0.087, 0.03, 0.012, -0.066, -0.121, -0.089, -0.054],
  se: Array<number>(10).fill(0.0141),
  positions: [1200, 2900, 4100, 5600, 8200, 9500, 11800, 13000, 14700, 16900],
  n: 5000,
  ld: turned(decaying(10, 0.7), 5),
});

const isInFirstGroup = (_: unknown, person: number): boolean => simpsonPeople.predictors[person][1] === 0;

export const effectsExamples: Record<string, Problem> = {
  "linked-variants": example(
    "jointEffects",
    "Three linked variants",
    "Tested one at a time in 20 people, all three variants look associated. Only the first has an effect. " +
      "Condition on it, and watch the other two signals go.",
    {
      cohort: own({
        estimates: [0.9415861452367235, 0.4996842210999195, 0.8225710281100103],
        se: [0.07937797451933085, 0.20416709920821757, 0.13403500863456871],
        n: 20,
        ld: [
          [1, 0.4679223580201075, 0.9002369356365911],
          [0.4679223580201075, 1, 0.42124098969986956],
          [0.9002369356365911, 0.42124098969986956, 1],
        ],
      }),
    },
  ),
  uncorrelated: example(
    "jointEffects",
    "No LD, yet more precise",
    "Without LD, the joint estimates equal the marginal ones. Their standard errors still shrink, because each " +
      "variant removes noise from the test of the other.",
    { cohort: own({ estimates: [0.7, 0.25], se: [0.10307764, 0.13975425], n: 50, ld: pair(0) }) },
  ),
  "too-many-variants": example(
    "jointEffects",
    "As many variants as people",
    "Six variants can fit six people perfectly in endless ways, so there is no joint fit: stop conditioning on v1 " +
      "to see it refused. Conditioning on one variant at a time still works.",
    {
      cohort: own({
        estimates: [1.05, 0.994117647059, -0.241176470588, -0.925, 0.252941176471, 0.041176470588],
        se: [0.136549746735, 0.410333647685, 0.633166371485, 0.28348647822, 0.632017694991, 0.644218364406],
        n: 6,
        ld: [
          [1, 0.594088525786, -0.297044262893, -0.75, 0.297044262893, 0],
          [0.594088525786, 1, 0.294117647059, -0.891132788679, -0.058823529412, -0.058823529412],
          [-0.297044262893, 0.294117647059, 1, -0.297044262893, -0.058823529412, -0.764705882353],
          [-0.75, -0.891132788679, -0.297044262893, 1, 0, 0.297044262893],
          [0.297044262893, -0.058823529412, -0.058823529412, 0, 1, -0.411764705882],
          [0, -0.058823529412, -0.764705882353, 0.297044262893, -0.411764705882, 1],
        ],
      }),
      given: ["v1"],
    },
  ),
  "wrong-sign": example(
    "jointEffects",
    "LD with a wrong sign",
    "This LD counts the other allele of v3, and so invents effects where there are none. The check of the LD " +
      "notices. Turn that sign, and one signal is left.",
    {
      cohort: own({
        z: [4.4, 5.2, 5.7, 6.4, 7.2, 6.2, 5.7, 5, 4.6, 4.2, 3.6, 3.4],
        n: 20000,
        ld: turned(decaying(12, 0.9), 2),
      }),
    },
  ),
  "two-signals": example(
    "stepwise",
    "Two signals in one region",
    "Several variants pass the threshold, but how many signals are there? Take the strongest, test the rest " +
      "beside it, and repeat.",
    { cohort: twoSignals },
  ),
  "lasso-path": example(
    "lasso",
    "The lasso path",
    "A heavy penalty holds every effect at zero. As λ falls the variants enter one by one, the two true signals first.",
    { cohort: twoSignals, lambda: 0.03 },
  ),
  "from-individuals": example(
    "summarize",
    "Summaries lose nothing",
    "Twenty people are boiled down to three estimates, their standard errors and the LD. That is enough to " +
      "recover the regression on the people themselves.",
    { ...linkedPeople, standardize: true },
  ),
  simpson: example(
    "regress",
    "Simpson’s paradox",
    "Within each ancestry the variant goes with more disease. Pooled, it seems to protect, because it is commoner " +
      "in the healthier group.",
    { ...simpsonPeople, names: ["variant", "ancestry"], family: "logistic" },
  ),
  separation: example(
    "regress",
    "An odds ratio of 71 million?",
    "In this group every carrier is ill, so the likelihood rises for ever with the odds ratio. R prints 71662028 " +
      "only because that is where it stopped climbing. Firth’s penalty gives a finite answer.",
    {
      predictors: simpsonPeople.predictors.filter(isInFirstGroup).map(([variant]) => [variant]),
      outcome: simpsonPeople.outcome.filter(isInFirstGroup),
      names: ["variant"],
      family: "logistic",
    },
  ),
};
