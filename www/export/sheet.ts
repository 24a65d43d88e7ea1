import { html, type TemplateResult } from "lit";
import { givens } from "../views/teaching/givens.ts";
import { printPages } from "./print.ts";
import type { Answer } from "../views/results/answer.ts";
import { dropDown } from "../views/results/choices.ts";
import type { ShownProblem } from "../views/results/command.ts";
import { Job } from "../views/results/job.ts";
import { define, Part } from "../views/results/part.ts";
import { answersTo, digitsWanted, newExercise } from "../views/teaching/questions.ts";

const counts = [1, 2, 3, 4, 6, 10, 20].map((count) => ({
  key: String(count),
  label: count > 1 ? `This and ${count - 1} more` : "This one",
}));

function exercisePage(problem: ShownProblem, index: number, answers?: string[]): TemplateResult {
  return html`<section class="sheet-exercise">
    <h2>Exercise ${index + 1}</h2>
    ${givens(problem)}
    <ol type="a">
      ${problem.questions?.map(
        (question, at) =>
          html`<li>
            <span>${question.prompt} <span class="hint">${digitsWanted(question)}</span></span>
            <strong class="sheet-blank">${answers?.[at]}</strong>
          </li>`,
      )}
    </ol>
  </section>`;
}

/** Prints this exercise and more like it, and separately their answers. */
export class ExerciseSheet extends Part {
  static override properties = { answer: { attribute: false }, count: { state: true } };

  declare answer: Answer;
  declare private count?: string;

  private readonly job = new Job(this, "sheet");
  /** Kept, so that the key answers the same exercises as the sheet. */
  private readonly more: ShownProblem[] = [];

  private async print(isKey: boolean): Promise<void> {
    const { problem } = this.answer;
    const extra = Number(this.count ?? 1) - 1;
    while (this.more.length < extra) {
      const made = await newExercise(this.job, problem.analysis);
      if (!made) return;
      this.more.push(made);
    }
    const pages = [];
    for (const [index, exercise] of [problem, ...this.more.slice(0, extra)].entries()) {
      const answers = isKey ? await answersTo(this.job, exercise) : [];
      if (!answers) return;
      pages.push(exercisePage(exercise, index, answers));
    }
    await printPages(
      this,
      html`<h1>${isKey ? "Answer key" : "Exercises"}</h1>
        ${pages}`,
    );
  }

  protected override render(): unknown {
    return html`<details class="aside-fold">
      <summary>Print for a class</summary>
      <div class="toolbar">
        ${dropDown("Exercises", counts, this.count ?? "1", (count) => (this.count = count))}
        <button @click=${() => this.print(false)}>Print the sheet</button>
        <button @click=${() => this.print(true)}>Print the answer key</button>
      </div>
      ${this.job.renderError()}
    </details>`;
  }
}

define("sum-step-sheet", ExerciseSheet);
