import type { Lesson } from "./lesson.ts";

export const likelihoodLesson: Lesson = {
  title: "The joint likelihood",
  summary: "How to score a guess at the true effects against the summaries of one cohort, and then of several.",
  parts: [
    {
      heading: "Score a guess",
      paragraphs: [
        "A study tests variants one at a time, so each estimate also picks up the effects of the variant’s neighbours. If the true effects are β and the LD is R, we should expect to see Rβ, not β.",
        "LD acts a second time, on the noise: linked variants are measured on nearly the same split of people, so they err together. The likelihood asks how far the estimates lie from Rβ, in units of that shared noise.",
      ],
      task: "The second variant has no effect here, yet its expected estimate is 0.2. Find it in step 3, then slide r to 0 and watch it go. Point at any result to see which numbers made it.",
      example: "one-cohort",
      showsSteps: true,
    },
    {
      heading: "Add a second cohort",
      paragraphs: [
        "Studies of different people make unrelated errors. Their densities multiply, and so their logs add. A precise study has a tall, narrow density, which is why its log can be well above zero.",
      ],
      task: "Move β a little. Cohort B, twenty times as precise, takes over the total almost at once.",
      example: "two-cohorts",
    },
    {
      heading: "Let each keep its own LD",
      paragraphs: [
        "Populations differ in which variants travel together. One β therefore predicts different estimates in each. An average LD describes neither, and throws away the contrast that helps to tell which variant acts.",
      ],
      task: "Both cohorts match their expectation exactly, although they report 0.04 and 0.16 for the second variant. Set both r to their average, 0.5, and see the total fall.",
      example: "different-ld",
    },
    {
      heading: "When people are counted twice",
      paragraphs: [
        "If two studies share participants, their agreement is partly an echo. The sum of their log likelihoods is then the wrong total, and the correlation between their errors must enter the model.",
      ],
      task: "Choose the picture “Contributions”. The grey bar is what a plain sum would miss. Type 0 for the overlap, and it goes.",
      example: "overlap",
      showsInputs: true,
    },
  ],
  questions: [
    {
      prompt:
        "Variant 1 has a standardized effect of 0.5. Variant 2 has none, and r = −0.4. What estimate do we expect at variant 2?",
      options: [
        { text: "0", reason: "That is its own effect. Tested alone, it also reflects its neighbour’s." },
        { text: "−0.2", reason: "The mean is Rβ: −0.4 × 0.5, sign and all.", isRight: true },
        { text: "0.08", reason: "That uses r². The mean needs r itself, with its sign." },
      ],
    },
    {
      prompt: "A log likelihood comes out as 3.65. What does that tell you?",
      options: [
        {
          text: "There is a slip, since it cannot exceed 0",
          reason: "A probability cannot exceed 1, but a density can.",
        },
        {
          text: "This β is very probably the true one",
          reason: "It is a density of the data, and says nothing alone about the chance of β.",
        },
        {
          text: "Little, until it is compared with another β",
          reason: "Its level depends on the units. Differences do not.",
          isRight: true,
        },
      ],
    },
    {
      prompt: "What entitles us to add the cohorts’ log likelihoods?",
      options: [
        {
          text: "Their sampling errors are independent",
          reason: "Independent densities multiply, whatever the LD in each.",
          isRight: true,
        },
        { text: "They have the same LD", reason: "They need not: each term uses its own cohort’s LD." },
        {
          text: "They have the same true effects",
          reason: "That lets one β serve all the terms. It is a second, separate assumption.",
        },
      ],
    },
    {
      prompt: "Two variants have r = 0.9. Which standardized residuals lower the likelihood more?",
      options: [
        { text: "1 and 1", reason: "Linked variants usually err together. The quadratic form is only 1.05." },
        { text: "1 and −1", reason: "Opposite errors go against the LD. The quadratic form is 20.", isRight: true },
        { text: "Both the same", reason: "Only if r = 0. The term −2ru₁u₂ tells them apart." },
      ],
    },
  ],
};
