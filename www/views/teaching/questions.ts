// Making questions, and wording their answers.
import type { ShownProblem } from "../results/command.ts";
import type { Job } from "../results/job.ts";
import type { Checked, Question } from "../../generated/types.ts";

const kindOfExercise: Record<string, string> = {
  likelihood: "likelihood",
  fit: "fit",
  regionalTests: "regionalTests",
  combine: "regionalTests",
};

/** A new problem with its questions, of the kind nearest to `analysis`. */
export async function newExercise(job: Job, analysis: string): Promise<ShownProblem | undefined> {
  const seed = Math.floor(Math.random() * 1e9);
  const made = await job.call<{ problem: ShownProblem; questions: Question[] }>("exercise", {
    analysis: kindOfExercise[analysis] ?? "jointEffects",
    seed,
  });
  return made && { ...made.problem, questions: made.questions };
}

/** Says how many digits a question wants, unless its prompt does. */
export function digitsWanted({ prompt, digits }: Question): string {
  if (prompt.includes(`${digits} decimal`)) return "";
  return digits ? `Answer to ${digits} decimal place${digits > 1 ? "s" : ""}.` : "Answer with a whole number.";
}

/** The answer to each question, at the digits that it asks for. */
export async function answersTo(job: Job, problem: ShownProblem): Promise<string[] | undefined> {
  const { questions = [] } = problem;
  const claims = Object.fromEntries(questions.map(({ path }) => [path, "0"]));
  const marking = await job.call<Checked>("checkWorking", { problem, claims });
  return (
    marking &&
    questions.map(({ path, digits }) => {
      const { value } = marking.claims[path];
      const isTiny = value !== 0 && Math.abs(value) < 10 ** -digits;
      const text = value.toLocaleString("en", {
        minimumFractionDigits: digits,
        maximumFractionDigits: digits,
        useGrouping: false,
        signDisplay: "negative",
      });
      return (isTiny && Math.abs(value) > 1e-12 ? `${text} (${value.toExponential(2)})` : text).replaceAll("-", "−");
    })
  );
}
