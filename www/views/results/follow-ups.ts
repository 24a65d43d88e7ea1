// What one analysis or another offers to do next.
import { html, nothing } from "lit";
import { type Answer, changeView } from "./answer.ts";
import type { CohortInput } from "../../generated/types.ts";

const destinations = {
  jointEffects: "Joint effects",
  regionalTests: "Regional tests",
  stepwise: "Stepwise selection",
  lasso: "Lasso",
  likelihood: "Likelihood",
  fit: "Best common β",
};

export function sendCohort({ problem, report, editable, send }: Answer): unknown {
  if (problem.analysis !== "summarize" || !editable) return nothing;
  const { cohort } = report.result as { cohort: CohortInput };
  return html`<div class="toolbar follow-up" role="group" aria-label="Send this cohort to">
    <span>Send this cohort to</span>
    ${Object.entries(destinations).map(
      ([analysis, label]) =>
        html`<button @click=${() => send({ kind: "sendCohort", cohort, analysis })}>${label}</button>`,
    )}
  </div>`;
}

export function approximations(answer: Answer): unknown {
  if (answer.problem.analysis !== "regionalTests") return nothing;
  const isShown = !!answer.view.approximations;
  return html`<button
    class="link fold-button"
    aria-expanded=${isShown}
    @click=${() => changeView(answer, { approximations: !isShown || undefined })}
  >
    Why does my R output differ?
  </button>`;
}
