import type { Lesson } from "./lesson.ts";

export const regionalLesson: Lesson = {
  title: "Six tests, one model",
  summary: "Why the tests of a gene are one regression in six forms, and how to choose among them.",
  parts: [
    {
      heading: "Add the evidence up",
      paragraphs: [
        "A rare variant has too few carriers to prove anything alone, so we test a whole region. Every such test starts from the same two things: a score for each variant, and the covariance of those scores, which LD supplies.",
        "The tests differ in a matrix C, which says what patterns of effect to look for. The burden test looks for one pattern, all variants pushing the same way, so its C is a column of ones.",
      ],
      task: "Choose each test in the table, and compare the steps. They begin alike, and part at C.",
      example: "same-direction",
      showsSteps: true,
    },
    {
      heading: "Square it first",
      paragraphs: [
        "If some variants raise the trait and others lower it, a sum cancels. SKAT treats the effects as random draws around zero and asks whether they vary at all, which comes to adding squared scores. SKAT-O tries blends of the two, and pays a little for having looked more than once.",
      ],
      task: "Compare burden with SKAT. Then choose SKAT-O: its p is above that of its best blend.",
      example: "mixed-directions",
    },
    {
      heading: "Every test has a blind side",
      paragraphs: [
        "With two variants we can draw all possible data on a plane, and each test as a boundary. Multiple regression (MLR) watches every direction, and spends a degree of freedom on each. PCA keeps the directions in which genotypes vary most, and FLM those that change smoothly along the gene.",
      ],
      task: "In the picture of the rejection regions, drag the point to where only burden rejects, and then to where only MLR does.",
      example: "two-variants",
    },
    {
      heading: "The people are not needed",
      paragraphs: [
        "These tests use the individuals only through sums of products, and the estimates, standard errors and LD hold those same sums. So with the sample’s own LD, the summaries give the very same p-values. With LD borrowed from a reference panel they no longer do.",
      ],
      task: "Read across the tables: one column comes from twenty people, and the other from their summaries.",
      example: "from-individuals",
    },
  ],
  questions: [
    {
      prompt: "All the variants that you test destroy the same protein. Which test is likely to have most power?",
      options: [
        {
          text: "Burden",
          reason: "The effects should agree in direction, which is the one pattern that it watches.",
          isRight: true,
        },
        { text: "SKAT", reason: "It would work, but it spends power on mixed directions that you do not expect." },
        { text: "MLR", reason: "It pays a degree of freedom for every variant, to find a pattern that needs one." },
      ],
    },
    {
      prompt: "Why is it wrong to run six tests and report the least p?",
      options: [
        { text: "They use different data", reason: "They use the same scores and the same covariance." },
        {
          text: "The least of several p-values is too often small",
          reason: "Choose beforehand, or use a test that allows for the search, as SKAT-O does.",
          isRight: true,
        },
        {
          text: "It is not wrong, as they are one model",
          reason: "They watch different directions, so each is another chance of a false alarm.",
        },
      ],
    },
    {
      prompt: "You measure the trait in centimetres instead of metres. What happens to SKAT?",
      options: [
        { text: "Q and p both change", reason: "The eigenvalues change by the same factor as Q, so p does not." },
        {
          text: "Q changes, and p does not",
          reason: "Q has units, and means something only beside its eigenvalues.",
          isRight: true,
        },
        {
          text: "Neither changes",
          reason: "The z-scores stay, but the scores divide them by standard errors, which have units.",
        },
      ],
    },
  ],
};
