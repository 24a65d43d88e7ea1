import { html, nothing } from "lit";
import { type Answer, changeView } from "../results/answer.ts";
import { sizeInWords } from "../results/large.ts";
import { define, Part } from "../results/part.ts";
import { equations, step } from "../results/steps.ts";
import type { Question, Step } from "../../generated/types.ts";
import { hintsFor, shownAs, withTwins } from "./hints.ts";
import { claimField, type Mark, markLine } from "./marking.ts";
import { digitsWanted } from "./questions.ts";

/** One question of an exercise, with its field, its mark and its hints. */
export class PracticeQuestion extends Part {
  static override properties = {
    answer: { attribute: false },
    question: { attribute: false },
    text: {},
    mark: { attribute: false },
    concealed: { attribute: false },
    solution: {},
    onClaim: { attribute: false },
    onGiveUp: { attribute: false },
    hintsTaken: { state: true },
  };

  declare answer: Answer;
  declare question: Question;
  declare text: string;
  declare mark?: Mark;
  /** The paths of the questions still to be answered. */
  declare concealed: ReadonlySet<string>;
  /** Set once the answer has been asked for. */
  declare solution?: string;
  declare onClaim: (text: string) => void;
  declare onGiveUp: () => void;
  declare private hintsTaken?: number;

  /** Kept, since another question's hint may move the report on to another test. */
  private hints: Step[][] = [];

  /** The choice of test or variant under which this question's steps are shown, if it is not the present one. */
  private get otherFocus(): string | undefined {
    const { choices, variants } = this.answer.report;
    const { path } = this.question;
    const variant = variants[Number(/\[(\d+)\]$/.exec(path)?.[1])];
    const key = choices?.options.find(({ key }) => path.startsWith(`${key}.`) || key === variant)?.key;
    return key === choices?.chosen ? undefined : key;
  }

  protected override render(): unknown {
    const { answer, question, mark, solution, concealed } = this;
    const idOf = (path: string): string => shownAs(path, answer.report.sections);
    const asked = new Set(answer.problem.questions?.map(({ path }) => idOf(path)));
    const hidden = withTwins([...concealed].map(idOf), answer.report.sections);
    const found = hintsFor(idOf(question.path), answer.report.sections, asked);
    const hints = (this.hints = found.length ? found : this.hints);
    const taken = Math.min(solution ? Infinity : (this.hintsTaken ?? 0), hints.length);
    const focus = hints.length ? undefined : this.otherFocus;
    const isSettled = !concealed.has(question.path);
    const hasHint = !solution && (taken < hints.length || !!focus);
    const takeHint = (): void => {
      if (focus) changeView(answer, { focus });
      if (hasHint) this.hintsTaken = taken + 1;
    };
    const giveUp = (): void => {
      if (focus) changeView(answer, { focus });
      this.onGiveUp();
    };
    const submit = (event: SubmitEvent): void => {
      event.preventDefault();
      this.onClaim(this.querySelector("input")!.value);
    };
    return html`<h3 class="prompt">${question.prompt} <span class="hint">${digitsWanted(question)}</span></h3>
      <form class="toolbar" @submit=${submit}>
        ${claimField(question.prompt, this.text, mark, this.onClaim)}
        <button>Check</button>
        <button type="button" class="quiet" aria-disabled=${!hasHint} @click=${takeHint}>
          ${taken ? "Another hint" : "Hint"}
        </button>
        <button type="button" class="quiet" aria-disabled=${isSettled} @click=${() => isSettled || giveUp()}>
          Show the answer
        </button>
      </form>
      <div aria-live="polite">
        ${mark && markLine(mark)}
        ${solution ? html`<p class="callout verdict">The answer is ${solution}.</p>` : nothing}
        ${
          taken
            ? html`<ul class="hints">
                ${hints[taken - 1].map((shown) => step(shown, equations(shown.rows, { hidden, large: sizeInWords })))}
              </ul>`
            : nothing
        }
      </div>`;
  }
}

define("sum-step-question", PracticeQuestion);
