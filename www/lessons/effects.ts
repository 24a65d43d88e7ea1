import type { Lesson } from "./lesson.ts";

export const effectsLesson: Lesson = {
  title: "Marginal and joint effects",
  summary: "Why a variant can look associated and do nothing, and how to tell from summaries alone.",
  parts: [
    {
      heading: "Guilt by association",
      paragraphs: [
        "A marginal effect compares people who differ at one variant, and lets everything else differ along with it. A joint effect compares people who differ at that variant and agree at the others. Under LD these are different questions, with different answers.",
      ],
      task: "All three marginal effects are significant. See which survives the joint fit. Then click v1 in the table to condition on it alone.",
      example: "linked-variants",
      showsSteps: true,
    },
    {
      heading: "A gain even without LD",
      paragraphs: [
        "When variants are uncorrelated, neither borrows from the other, and the estimates do not move. But what one variant explains is no longer noise in the test of the other.",
      ],
      task: "Compare the widths of the two intervals for the weaker variant.",
      example: "uncorrelated",
    },
    {
      heading: "One signal at a time",
      paragraphs: [
        "A real region has more variants, in tighter LD, than a joint fit can separate. So we take the strongest, ask what the rest add to it, and go on until nothing is left. The count of signals is more to be trusted than the names: the variant chosen may only be a close neighbour of the one that acts.",
      ],
      task: "Walk through the rounds, and watch the neighbours of each chosen variant sink.",
      example: "two-signals",
    },
    {
      heading: "When the sign turns round",
      paragraphs: [
        "The thing that travels with a variant need not be another variant. If an allele is common in a group that is healthier for other reasons, it looks protective in the pooled data, even if it does harm within every group. This is Simpson’s paradox, and the reason that studies adjust for ancestry.",
      ],
      task: "Follow the slope within each group, and then the slope through everyone.",
      example: "simpson",
    },
  ],
  questions: [
    {
      prompt: "A variant is significant alone, and not once you condition on its neighbour. What may you conclude?",
      options: [
        {
          text: "It has no effect",
          reason: "Too strong: in tight LD the test has little power to tell the two apart.",
        },
        {
          text: "The data do not show that it adds anything",
          reason: "Its neighbour is enough to account for what was seen.",
          isRight: true,
        },
        { text: "Its neighbour is causal", reason: "Both may be following a third variant that was not measured." },
      ],
    },
    {
      prompt: "Can a variant with a marginal effect of zero have a joint effect?",
      options: [
        { text: "Yes", reason: "A linked variant with an opposing effect can cancel it exactly.", isRight: true },
        {
          text: "No, adjusting only shrinks effects",
          reason: "Adjusting can shrink an effect, enlarge it or reverse it.",
        },
      ],
    },
    {
      prompt: "Why is there no joint fit of 500 variants in 200 people?",
      options: [
        { text: "It would take too long", reason: "It would be quick, if it had one answer." },
        {
          text: "The marginal effects cannot be estimated",
          reason: "They can: each is a fit of one variant in 200 people.",
        },
        {
          text: "Many different β fit equally well",
          reason: "The LD of 200 people has rank at most 199, and so no inverse.",
          isRight: true,
        },
      ],
    },
  ],
};
