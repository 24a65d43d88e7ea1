// The element's layout: tabs and heading above, the inputs on one side, the answer on the other.
import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { aliasOffers } from "../views/inputs/alignment.ts";
import { Editor } from "../views/inputs/editor.ts";
import { heading, tabs } from "../views/inputs/heading.ts";
import { inputPanel } from "../views/inputs/panel.ts";
import { faultStatus, sourceQuestion } from "../views/inputs/prompts.ts";
import { sliderPanel } from "../views/inputs/sliders.ts";
import type { Command, Show } from "../views/results/command.ts";
import { math } from "../views/results/math.ts";
import "../views/results/pane.ts";
import type { Session } from "./session.ts";
import type { SumStep } from "./sum-step.ts";

const shows = new Map<string, Show>();

/** The same object for the same attributes, so that the answer is not redrawn on each keystroke. */
function showFor({ plots, steps, tools }: SumStep): Show {
  const ids = steps?.split(/\s+/).filter((id) => id && id !== "all") ?? [];
  const show = { plots: plots !== "none", steps: steps !== "none" && (!ids.length || ids), tools: tools !== "none" };
  const key = JSON.stringify(show);
  if (!shows.has(key)) shows.set(key, show);
  return shows.get(key) ?? show;
}

const revealed = new WeakSet<Element>();

/** Opens the folds around a message, once. */
export function revealFault(root: ParentNode): void {
  const message = root.querySelector(".inputs .fault");
  if (!message || revealed.has(message)) return;
  revealed.add(message);
  for (let fold = message.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

function notice(session: Session): unknown {
  const { notice, solver } = session;
  const stage = solver.stage && `${solver.stage}…`;
  if (!notice) return stage ? html`<p class="callout busy">${stage}</p>` : nothing;
  return html`<p class="callout ${notice.isError ? "error" : ""}">
    <span>${notice.message} ${stage}</span>
    ${notice.canUndo ? html`<button class="link" @click=${() => session.undo()}>Undo</button>` : nothing}
    <button class="link" @click=${() => session.tell(undefined)}>Close</button>
  </p>`;
}

/** Where the answer is below the inputs, its value stays in sight while they are edited. */
function peek({ report, solver, mode }: Session): unknown {
  if (!report || solver.fault || mode !== "read") return nothing;
  const { symbol, value } = report.headline;
  const goToAnswer = (event: Event): void =>
    (event.target as Element).closest(".columns")?.querySelector(".answer-side")?.scrollIntoView();
  return html`<button class="peek" aria-label="Go to the answer" data-value=" = ${value}" @click=${goToAnswer}>
    ${math(symbol)}
  </button>`;
}

export function frame(element: SumStep, session: Session): unknown {
  const { answer, fault, stage } = session.solver;
  const show = showFor(element);
  const { isPresenting } = session;
  const editor = new Editor(session, element.readOnly);
  const hasSlidersOnly = isPresenting || element.inputs === "sliders";
  const questions = element.readOnly || isPresenting ? nothing : [aliasOffers(editor), sourceQuestion(editor)];
  const inputs = element.inputs === "none" ? undefined : hasSlidersOnly ? sliderPanel(editor) : inputPanel(editor);
  const seal = (): void => session.history.seal();

  return html`<div
    class=${classMap({ frame: true, present: isPresenting, whole: element.tabs })}
    tabindex="-1"
    @sumstep-command=${(event: CustomEvent<Command>) => session.command(event.detail)}
  >
    ${element.tabs && !isPresenting ? html`${tabs(session)}<slot name="examples"></slot>` : nothing}
    ${heading(editor, show.tools && !isPresenting)}
    <div class=${classMap({ columns: true, split: inputs !== undefined, slim: hasSlidersOnly })}>
      ${inputs === undefined ? nothing : html`<div class="inputs" role="group" aria-label="Inputs" @change=${seal}>${inputs} ${hasSlidersOnly ? nothing : peek(session)}</div>`}
      <div class="answer-side" aria-busy=${stage !== undefined}>
        ${faultStatus(editor)}
        <div class="prompts">${questions}</div>
        <sum-step-result
          .owner=${session.owner}
          .problem=${answer?.problem}
          .report=${answer?.report}
          .view=${session.view}
          .stale=${fault !== undefined || stage !== undefined}
          .mode=${session.mode}
          .show=${show}
          .readOnly=${element.readOnly}
        ></sum-step-result>
        ${answer || fault ? nothing : html`<slot></slot>`}
      </div>
    </div>
    <div class="toast" role="status">${notice(session)}</div>
  </div>`;
}
