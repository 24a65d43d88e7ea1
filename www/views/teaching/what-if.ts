// A known mistake switched on, and both workings side by side.
import { html, nothing, type TemplateResult } from "lit";
import { type Answer, changeView } from "../results/answer.ts";
import { dropDown } from "../results/choices.ts";
import { math } from "../results/math.ts";
import { sizeInWords } from "../results/large.ts";
import { equations, sections } from "../results/steps.ts";
import type { Report, Section, Step } from "../../generated/types.ts";

export function mistakeChoice(answer: Answer): unknown {
  const { mistakes } = answer.report;
  if (!mistakes.length) return nothing;
  return dropDown("What if", [{ key: "", label: "Choose a mistake…" }, ...mistakes], answer.view.mistake ?? "", (key) =>
    changeView(answer, { mistake: key || undefined }),
  );
}

function pair(right: unknown, wrong: unknown): TemplateResult {
  return html`<div class="side-by-side">
    <div>
      <p class="eyebrow">Done right</p>
      ${right}
    </div>
    <div class="mistaken">
      <p class="eyebrow">With the mistake</p>
      ${wrong}
    </div>
  </div>`;
}

export function sideBySide(answer: Answer, shown: Section[], whatIf: NonNullable<Report["whatIf"]>): TemplateResult {
  const { report, view } = answer;
  const setting = { large: sizeInWords };
  // Some mistakes make the numbers contradict each other, and leave no working to compare.
  const hasWorking = whatIf.sections.length > 0;
  const outcome = ({ symbol, value }: Report["headline"]): TemplateResult =>
    html`<p class="headline-value">${math(symbol)} <span>=</span> <strong>${value}</strong></p>`;
  const body = (step: Step, section: Section): TemplateResult => {
    const twin = whatIf.sections.find(({ id }) => id === section.id)?.steps.find(({ id }) => id === step.id);
    const right = equations(step.rows, setting);
    if (!twin) return pair(right, html`<p class="hint">This step is left out.</p>`);
    return [...step.rows, ...twin.rows].some(({ differs }) => differs)
      ? pair(right, equations(twin.rows, setting))
      : html`${right}
          <p class="hint">The same either way.</p>`;
  };
  return html`<div class="what-if">
      <p>
        ${hasWorking ? report.mistakes.find(({ key }) => key === view.mistake)?.description : whatIf.headline.sentence}
      </p>
      ${pair(outcome(report.headline), outcome(whatIf.headline))}
      <button class="link" @click=${() => changeView(answer, { mistake: undefined })}>Switch the mistake off</button>
    </div>
    ${sections(shown, hasWorking ? { body } : setting)}`;
}
