import { html, nothing, type TemplateResult } from "lit";
import { type Answer, changeView } from "./answer.ts";
import type { Choice } from "../../generated/types.ts";

export function dropDown(
  label: string,
  options: Choice[],
  chosen: string,
  choose: (key: string) => void,
): TemplateResult {
  return html`<label class="inline drop-down">
    <span>${label}</span>
    <select @change=${(event: Event) => choose((event.target as HTMLSelectElement).value)}>
      ${options.map(({ key, label }) => html`<option value=${key} .selected=${key === chosen}>${label}</option>`)}
    </select>
  </label>`;
}

/** One of a few, as a line of buttons. */
export function pills(
  label: string,
  options: Choice[],
  chosen: string,
  choose: (key: string) => void,
  look = "pills",
): TemplateResult {
  return html`<div class=${look} role="group" aria-label=${label}>
    ${options.map(
      ({ key, label, description }) =>
        html`<button aria-pressed=${key === chosen} title=${description ?? nothing} @click=${() => choose(key)}>
          ${label}
        </button>`,
    )}
  </div>`;
}

const mostPills = 7;

/** Whether the report's choice changes the picture, and so stands beside that and not the steps. */
export function choosesPicture({ problem }: Answer): boolean {
  return ["likelihood", "fit", "stepwise"].includes(problem.analysis);
}

/** Chooses what the steps are about: a test, a variant, a cohort or a round. */
export function focusChoice(answer: Answer): unknown {
  const { choices } = answer.report;
  if (!choices || choices.options.length < 2) return nothing;
  const { label, options, chosen } = choices;
  const choose = (focus: string): void => changeView(answer, { focus });
  const at = options.findIndex(({ key }) => key === chosen);
  const walk = (text: string, to?: Choice): TemplateResult =>
    html`<button aria-disabled=${!to} @click=${() => to && choose(to.key)}>${text}</button>`;
  const description = options[at]?.description;
  return html`<div class="focus-choice">
    ${
      label === "Round"
        ? html`<div class="toolbar">
            ${walk("‹ Previous", options[at - 1])} ${dropDown(label, options, chosen, choose)}
            ${walk("Next ›", options[at + 1])}
          </div>`
        : (options.length > mostPills ? dropDown : pills)(label, options, chosen, choose)
    }
    ${description ? html`<p class="hint">${description}</p>` : nothing}
  </div>`;
}
