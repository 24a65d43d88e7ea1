// The tabs of the analyses, and the problem's title with the tools beside it.
import { html, nothing } from "lit";
import { call } from "../../element/call.ts";
import type { Session } from "../../element/session.ts";
import type { Summary } from "../../generated/types.ts";
import { filled } from "../../workspace/cells.ts";
import { examplePeople, openAnalysis } from "../../workspace/commands.ts";
import { isSame, toProblem } from "../../workspace/derive.ts";
import { analyses, type Analysis, inputOf, usesCohorts } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { optionList, valueOf } from "./fields.ts";

/** Each analysis's name, and the question that it answers. */
export const analysisTitles: Record<Analysis, [string, string]> = {
  likelihood: ["Likelihood", "How well does one set of true effects explain the estimates of every cohort?"],
  fit: ["Best fit", "Which true effects explain the estimates best, and do the cohorts agree on them?"],
  regionalTests: ["Regional tests", "Taken together, are the variants of this region associated with the trait?"],
  combine: ["Combine", "What do several correlated results say when they are taken together?"],
  jointEffects: ["Joint effects", "What is left of each variant’s effect once the others are allowed for?"],
  stepwise: ["Stepwise", "How many separate signals does this region hold, and which variants carry them?"],
  lasso: ["Lasso", "Which effects survive a penalty on their size?"],
  summarize: ["From individuals", "What do genotypes and a trait come to as summary statistics?"],
  regress: ["From individuals", "What does a regression on the people themselves find?"],
};

/** The user's own people follow as a cohort, unless that would displace the user's own cohorts. */
async function goTo(session: Session, analysis: Analysis): Promise<void> {
  const { workspace, solver } = session;
  const { cohorts, people, isExample } = workspace;
  const isLeavingPeople = inputOf(workspace.analysis) === "people" && usesCohorts(analysis) && !solver.fault;
  if (isLeavingPeople && (!cohorts.length || (isExample && !isSame(people, examplePeople())))) {
    // A regression's effects are per allele, whatever the summary was last set to.
    const settings = workspace.analysis === "regress" ? {} : workspace.settings;
    const summary = await call("solve", toProblem({ ...workspace, settings, analysis: "summarize" })).catch(
      () => undefined,
    );
    if (summary) return session.command({ kind: "sendCohort", cohort: (summary as Summary).cohort, analysis });
  }
  session.edit(openAnalysis(analysis));
}

export function tabs(session: Session): unknown {
  const open = session.workspace.analysis;
  const tab = (analysis: Analysis): unknown => {
    const isOpen = analysis === open || (inputOf(analysis) === "people" && inputOf(open) === "people");
    const choose = (): unknown => isOpen || goTo(session, analysis);
    return html`<button aria-pressed=${isOpen} @click=${choose}>${analysisTitles[analysis][0]}</button>`;
  };
  return html`<div class="tabs" role="group" aria-label="Analysis">
    ${analyses.filter((analysis) => analysis !== "regress").map(tab)}
  </div>`;
}

function tools({ session, readOnly, workspace }: Editor): unknown {
  const digits = filled(13, (count) => [String(count), String(count)] as const);
  const setDigits = (event: Event): void =>
    session.command({ kind: "view", change: { digits: Number(valueOf(event)) } });
  return html`<div class="toolbar tools">
    <button class="quiet" ?hidden=${readOnly} ?disabled=${!session.history.canUndo} @click=${() => session.undo()}>
      Undo
    </button>
    <button class="quiet" ?hidden=${readOnly} ?disabled=${!session.history.canRedo} @click=${() => session.redo()}>
      Redo
    </button>
    <label class="inline">
      <span>Digits</span>
      <select @change=${setDigits}>
        ${optionList(digits, String(workspace.digits ?? 4))}
      </select>
    </label>
  </div>`;
}

export function heading(editor: Editor, hasTools: boolean): unknown {
  const { title, description } = editor.settings;
  const [name, question] = analysisTitles[editor.workspace.analysis];
  const text = description || (title ? "" : question);
  return html`<div class="heading">
    <div>
      <h2>${title || name}</h2>
      ${text ? html`<p>${text}</p>` : nothing}
    </div>
    ${hasTools ? tools(editor) : nothing}
  </div>`;
}
