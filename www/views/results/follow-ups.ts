// What one analysis or another offers to do next.
import { html, nothing } from "lit";
import { type Answer, changeView } from "./answer.ts";
import { tables } from "./table.ts";
import type { CohortInput, ReportTable } from "../../generated/types.ts";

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

export const isApproximate = ({ id }: ReportTable): boolean => id === "approximations";

/** A fold whose table is computed only once it is opened. */
export function approximations(answer: Answer): unknown {
  if (answer.problem.analysis !== "regionalTests") return nothing;
  const isShown = !!answer.view.approximations;
  const follow = ({ target }: Event): void => {
    const { open } = target as HTMLDetailsElement;
    if (open !== isShown) changeView(answer, { approximations: open || undefined });
  };
  return html`<details class="aside-fold" .open=${isShown} @toggle=${follow}>
    <summary>Why does my R output differ?</summary>
    ${tables(answer, isApproximate)}
  </details>`;
}
