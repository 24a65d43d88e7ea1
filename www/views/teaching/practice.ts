import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Answer } from "../results/answer.ts";
import { symbolKey } from "../results/headline.ts";
import { Job } from "../results/job.ts";
import { define, Part } from "../results/part.ts";
import { fingerprint } from "../results/problem.ts";
import type { Checked, Question } from "../../generated/types.ts";
import "./author.ts";
import { givens } from "./givens.ts";
import { type Claims, type Mark, markOf, withClaim } from "./marking.ts";
import "./question.ts";
import { answersTo, newExercise } from "./questions.ts";

/** A problem's questions, with every answer out of sight until it is found or asked for. */
export class Practice extends Part {
  static override properties = { answer: { attribute: false }, tools: { type: Boolean }, isAuthoring: { state: true } };

  declare answer: Answer;
  declare tools: boolean;
  declare private isAuthoring?: boolean;

  private readonly job = new Job(this, "practice");
  private readonly marker = new Job(this, "marking");
  private exercise?: string;
  private claims: Claims = {};
  private marks: Record<string, Mark> = {};
  private solutions: Record<string, string> = {};

  protected override willUpdate(): void {
    const current = fingerprint(this.answer.problem);
    if (current === this.exercise) return;
    this.exercise = current;
    this.marker.cancel();
    [this.claims, this.marks, this.solutions] = [{}, {}, {}];
  }

  private async claim(path: string, text: string): Promise<void> {
    const { problem } = this.answer;
    const claims = (this.claims = withClaim(this.claims, path, text));
    // All are marked together, so that a later answer can follow through from an earlier slip.
    const marking = Object.keys(claims).length
      ? await this.marker.call<Checked>("checkWorking", { problem, claims })
      : { claims: {} as Checked["claims"] };
    if (marking) {
      this.marks = Object.fromEntries(Object.entries(marking.claims).map(([id, verdict]) => [id, markOf(verdict)]));
    } else if (this.marker.error) {
      this.marks[path] = { tone: "error", message: this.marker.message };
    }
    this.requestUpdate();
  }

  private async giveUp({ path }: Question, index: number): Promise<void> {
    const answers = await answersTo(this.job, this.answer.problem);
    if (answers) this.solutions[path] = answers[index];
    this.requestUpdate();
  }

  private async next(): Promise<void> {
    const problem = await newExercise(this.job, this.answer.problem.analysis);
    if (problem) this.send({ kind: "load", problem });
  }

  private async setAuthoring(isAuthoring: boolean): Promise<void> {
    this.isAuthoring = isAuthoring;
    await this.updateComplete;
    this.querySelector("h2")?.focus();
  }

  private questions(all: Question[]): unknown {
    const { answer, claims, marks, solutions } = this;
    const paths = all.map(({ path }) => path);
    const right = paths.filter((path) => marks[path]?.tone === "good");
    const concealed = new Set(paths.filter((path) => !right.includes(path) && !solutions[path]));
    return html`${givens(answer.problem)}
      <ol class="questions">
        ${all.map(
          (question, index) =>
            html`<li>
              <sum-step-question
                .answer=${answer}
                .question=${question}
                .text=${claims[question.path] ?? ""}
                .mark=${marks[question.path]}
                .concealed=${concealed}
                .solution=${solutions[question.path]}
                .onClaim=${(text: string) => this.claim(question.path, text)}
                .onGiveUp=${() => this.giveUp(question, index)}
              ></sum-step-question>
            </li>`,
        )}
      </ol>
      <p class="score" role="status">
        ${right.length === all.length ? "All right. Well done." : `${right.length} of ${all.length} right so far`}
      </p>
      ${symbolKey(answer.report.key)}
      ${this.tools ? html`<sum-step-sheet .answer=${answer}></sum-step-sheet>` : nothing}`;
  }

  protected override render(): unknown {
    const { answer, isAuthoring } = this;
    const { questions = [] } = answer.problem;
    const actions = html`<div class="toolbar">
      <button class=${questions.length ? "" : "primary"} @click=${this.next}>New exercise</button>
      <button @click=${() => this.setAuthoring(true)}>
        ${questions.length ? "Edit the questions" : "Make this problem an exercise"}
      </button>
    </div>`;
    return html`<div class="working-head">
        <h2 tabindex="-1">${isAuthoring ? "Write an exercise" : "Practice"}</h2>
        ${this.tools && answer.editable && !isAuthoring ? actions : nothing}
      </div>
      ${this.job.renderError()}
      ${
        isAuthoring
          ? html`<sum-step-author .answer=${answer} .onDone=${() => this.setAuthoring(false)}></sum-step-author>`
          : questions.length
            ? keyed(this.exercise, this.questions(questions))
            : html`<p class="lead-in">
                This problem has no questions yet. A new exercise has numbers fit for working by hand, marks each
                answer, and gives hints a step at a time.
              </p>`
      }`;
  }
}

define("sum-step-practice", Practice);
