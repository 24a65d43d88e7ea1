import { html, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Answer } from "../results/answer.ts";
import { focusChoice } from "../results/choices.ts";
import { define, Part } from "../results/part.ts";
import { type Quantity, sections } from "../results/steps.ts";
import type { Question } from "../../generated/types.ts";
import { liveSetting } from "../results/working.ts";
import { Entries } from "./entries.ts";

const mostDigits = 10;

/** Turns a problem into an exercise: tick the quantities to ask for, and word each question. */
export class ExerciseAuthor extends Part {
  static override properties = { answer: { attribute: false }, onDone: { attribute: false }, draft: { state: true } };

  declare answer: Answer;
  declare onDone: () => void;
  declare private draft: Question[];

  private readonly entries = new Entries(this);

  protected override willUpdate(): void {
    this.draft ??= this.answer.problem.questions ?? [];
  }

  private toggle({ id, name }: Quantity): void {
    const others = this.draft.filter(({ path }) => path !== id);
    const cohort = this.answer.report.cohorts[Number(/^cohorts\[(\d+)\]/.exec(id)?.[1])];
    const whose = cohort && this.answer.report.cohorts.length > 1 ? ` for ${cohort}` : "";
    const what = name.replace(/^the /i, "").replace(/(?<!entry|,) (\d+)$/, ", entry $1");
    const prompt = `Find the ${what}${whose}.`;
    this.draft = others.length < this.draft.length ? others : [...others, { path: id, prompt, digits: 3 }];
  }

  private tick(quantity: Quantity): TemplateResult {
    return html`<label class="inline">
      <input
        type="checkbox"
        aria-label="Ask ${quantity.name}"
        .checked=${this.draft.some(({ path }) => path === quantity.id)}
        @change=${() => this.toggle(quantity)}
      />
      <span>Ask</span>
    </label>`;
  }

  private wording(question: Question, index: number): TemplateResult {
    const edit = (change: Partial<Question>): void => {
      this.draft = this.draft.with(index, { ...question, ...change });
    };
    const input = (event: Event): HTMLInputElement => event.target as HTMLInputElement;
    return html`<div class="wording">
      <label class="field">
        <span>Question ${index + 1}</span>
        <input required .value=${question.prompt} @input=${(event: Event) => edit({ prompt: input(event).value })} />
      </label>
      <label class="field">
        <span>Decimals</span>
        <input
          type="number"
          required
          min="0"
          max=${mostDigits}
          value=${question.digits}
          @input=${(event: Event) => edit({ digits: input(event).valueAsNumber })}
        />
      </label>
      <button type="button" class="quiet" @click=${() => this.toggle({ id: question.path, name: "" })}>
        Remove<span class="visually-hidden"> question ${index + 1}</span>
      </button>
    </div>`;
  }

  private save(event: SubmitEvent): void {
    event.preventDefault();
    this.send({ kind: "setting", change: { questions: this.draft.length ? this.draft : undefined } });
    this.onDone();
  }

  protected override render(): unknown {
    const { answer, draft } = this;
    return html`<p class="lead-in">
        Tick the quantities that students should find, then word the questions. “Copy link” will hold the numbers and
        the questions.
      </p>
      ${focusChoice(answer)}
      ${sections(
        answer.report.sections,
        liveSetting(answer, (row) => this.entries.render(row, (quantity) => this.tick(quantity))),
      )}
      <form class="draft" @submit=${this.save}>
        ${repeat(
          draft,
          ({ path }) => path,
          (question, index) => this.wording(question, index),
        )}
        <div class="toolbar">
          <button class="primary">Save ${draft.length} question${draft.length === 1 ? "" : "s"}</button>
          <button type="button" @click=${() => this.onDone()}>Cancel</button>
        </div>
      </form>`;
  }
}

define("sum-step-author", ExerciseAuthor);
