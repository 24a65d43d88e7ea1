import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { keyed } from "lit/directives/keyed.js";
import controls from "../styles/controls.css?inline";
import { define } from "../views/results/part.ts";
import { effectsLesson } from "./effects.ts";
import type { IdeaQuestion, LessonPart } from "./lesson.ts";
import styles from "./lessons.css?inline";
import { likelihoodLesson } from "./likelihood.ts";
import { regionalLesson } from "./regional.ts";

const lessons = new Map([
  ["likelihood", likelihoodLesson],
  ["regional", regionalLesson],
  ["effects", effectsLesson],
]);

function part({ heading, paragraphs, task, example, showsSteps, showsInputs }: LessonPart): TemplateResult {
  return html`<h2>${heading}</h2>
    ${paragraphs.map((paragraph) => html`<p>${paragraph}</p>`)}
    <p class="callout task"><strong>Try it.</strong> ${task}</p>
    <sum-step
      example=${example}
      inputs=${showsInputs ? nothing : "sliders"}
      tools="none"
      steps=${showsSteps ? nothing : "none"}
    ></sum-step>`;
}

/** The guided lessons. It takes its colours from the page, and needs `<sum-step>` to be defined. */
export class Lessons extends LitElement {
  static override styles = [unsafeCSS(controls), unsafeCSS(styles)];
  static override properties = { lesson: { reflect: true }, picked: { state: true } };

  /** `likelihood`, `regional` or `effects`. */
  declare lesson?: string;
  declare private picked?: Map<IdeaQuestion, number>;

  private async open(lesson: string): Promise<void> {
    this.lesson = lesson;
    await this.updateComplete;
    this.renderRoot.querySelector("h1")!.focus();
  }

  private question(question: IdeaQuestion, number: number): TemplateResult {
    const picked = question.options[this.picked?.get(question) ?? -1];
    return html`<fieldset>
      <legend>${number + 1}. ${question.prompt}</legend>
      ${question.options.map(
        (option, index) =>
          html`<label>
            <input
              type="radio"
              name="question-${number}"
              .checked=${option === picked}
              @change=${() => (this.picked = new Map(this.picked).set(question, index))}
            />
            ${option.text}
          </label>`,
      )}
      <div role="status">
        ${
          picked
            ? html`<p class="callout ${picked.isRight ? "good" : "warning"}">
                <strong>${picked.isRight ? "Right." : "Not quite."}</strong> ${picked.reason}
              </p>`
            : nothing
        }
      </div>
    </fieldset>`;
  }

  protected override render(): unknown {
    const all = [...lessons];
    const at = Math.max(0, [...lessons.keys()].indexOf(this.lesson ?? ""));
    const [[id, lesson], next] = [all[at], all[at + 1]];
    return html`<nav class="tabs" aria-label="Lessons">
        ${all.map(([key, { title }]) => html`<button aria-pressed=${key === id} @click=${() => (this.lesson = key)}>${title}</button>`)}
      </nav>
      ${keyed(
        id,
        html`<article>
          <p class="eyebrow">Lesson ${at + 1} of ${all.length}</p>
          <h1 tabindex="-1">${lesson.title}</h1>
          <p class="summary">${lesson.summary}</p>
          ${lesson.parts.map(part)}
          <h2>Questions on the ideas</h2>
          ${lesson.questions.map((question, number) => this.question(question, number))}
          ${next ? html`<button class="primary" @click=${() => this.open(next[0])}>Next: ${next[1].title}</button>` : nothing}
        </article>`,
      )}`;
  }
}

define("sum-step-lessons", Lessons);
