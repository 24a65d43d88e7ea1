// What the inputs still need, said where the answer is looked for.
import { html, nothing } from "lit";
import { isPacked } from "../../workspace/cells.ts";
import { changeCohort } from "../../workspace/cohorts.ts";
import { type Cell, cohortName, inputOf, usesCohorts } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { faultMessage } from "./fields.ts";
import { sourceQuestionText, usualPanel } from "./ld.ts";
import { cohortField } from "./places.ts";

/** Asked of one cohort at a time: when its data have been pasted, or when the answer depends on it. */
export function sourceQuestion(editor: Editor): unknown {
  const { workspace, session } = editor;
  const { analysis, cohorts, chosen } = workspace;
  const inUse = inputOf(analysis) === "cohort" ? [chosen] : usesCohorts(analysis) ? [...cohorts.keys()] : [];
  const open = inUse.filter((index) => cohorts[index].ldN === undefined);
  const atFault = open.find((index) => session.solver.fault?.field === `${cohortField(workspace, index)}.ldN`);
  // Once a table has been solved without LD, it has one variant and needs none.
  const needsLd = session.report?.variants.length !== 1;
  const index = atFault ?? open.find((at) => needsLd && (cohorts[at].table !== undefined || isPacked(cohorts[at].ld)));
  // That note has the same buttons.
  const isAsked = atFault === undefined && session.report?.notes.some(({ code }) => code === "ld-source-needed");
  if (index === undefined || isAsked) return nothing;

  const fault = editor.takeFault(`${cohortField(workspace, index)}.ldN`);
  const answer = (ldN: Cell): (() => void) => editor.does(changeCohort(index, { ldN }));
  const whose = cohorts.length > 1 ? `${cohortName(cohorts[index], index)}: ` : "";
  return html`<div class="callout stack ${fault ? "warning" : ""}" role="group" aria-label=${sourceQuestionText}>
    <p><strong>${whose}${sourceQuestionText}</strong></p>
    ${fault ? faultMessage(fault) : html`<p>LD from other people can invent signals, unless it is allowed for.</p>`}
    <div class="toolbar">
      <button @click=${answer("own")}>The same people</button>
      <button @click=${answer(usualPanel)}>A reference panel of about ${usualPanel}</button>
    </div>
  </div>`;
}

function goToFault(event: Event): void {
  const root = (event.target as Element).getRootNode() as ParentNode;
  root.querySelector(".inputs :is(.fault, .wanted)")?.scrollIntoView({ block: "center" });
  root.querySelector<HTMLElement>(".inputs :is([aria-invalid=true], .wanted textarea)")?.focus();
}

/** The message may be out of sight among the inputs, so it is repeated here. It must be drawn after them. */
export function faultStatus({ session, isFaultShown }: Editor): unknown {
  const { fault, answer } = session.solver;
  if (!fault) return nothing;
  if (!isFaultShown) return html`<p class="callout error" role="alert">${fault.message}</p>`;
  return html`<p class="callout waiting" role="status">
    ${fault.message} <button class="link" @click=${goToFault}>Show me where</button>
    ${answer ? html`<span class="hint">Below is the last good result.</span>` : nothing}
  </p>`;
}
