// What an analysis assumed, changed or left out, each with its remedy where there is one.
import { html, nothing, type TemplateResult } from "lit";
import type { Answer } from "./answer.ts";
import { cohortsOf } from "./problem.ts";
import type { CohortInput, Note } from "../../generated/types.ts";

/** Notes that may change what the reader concludes. */
const warnings = new Set(["ld-mismatch", "ld-source-needed", "variant-dropped", "reduced-rank", "separation"]);
const mostInTheOpen = 3;

function ldSource({ problem, send }: Answer, note: Note): TemplateResult {
  const answerWith = (ldN: CohortInput["ldN"]): void => {
    for (const [index, cohort] of cohortsOf(problem).entries()) {
      if (note.cohort === undefined ? cohort.ldN === undefined : note.cohort === index) {
        send({ kind: "cohort", index, change: { ldN } });
      }
    }
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    answerWith((event.target as Element).querySelector("input")!.valueAsNumber);
  };
  return html`<button @click=${() => answerWith("own")}>The LD is the sample’s own</button>
    <form class="toolbar" @submit=${submit}>
      <label>or from a panel of <input type="number" min="2" value="500" required /> people</label>
      <button>Use this size</button>
    </form>`;
}

function remedy(answer: Answer, note: Note): unknown {
  const setScale = (scale: string) => () => answer.send({ kind: "setting", change: { scale } });
  switch (note.code) {
    case "scale-assumed":
      return html`<button @click=${setScale("standardized")}>They are standardized</button>
        <button @click=${setScale("per-allele")}>They are per allele</button>`;
    case "ld-source-needed":
      return ldSource(answer, note);
    default:
      return undefined;
  }
}

export function notice(message: string, isWarning: boolean, buttons?: unknown): TemplateResult {
  return html`<div class=${isWarning ? "notice callout warning" : "notice"}>
    <p>${isWarning ? html`<span class="visually-hidden">Warning: </span>` : nothing}${message}</p>
    ${buttons ? html`<div class="toolbar">${buttons}</div>` : nothing}
  </div>`;
}

export function notes(answer: Answer): TemplateResult {
  const all = answer.report.notes.map((note) => ({
    note,
    isWarning: warnings.has(note.code),
    buttons: answer.editable ? remedy(answer, note) : undefined,
  }));
  const urgency = ({ isWarning, buttons }: (typeof all)[number]): number => (buttons ? 2 : 0) + (isWarning ? 1 : 0);
  const shown = all
    .sort((a, b) => urgency(b) - urgency(a))
    .map(({ note, isWarning, buttons }) => notice(note.message, isWarning, buttons));
  const folded = shown.length > mostInTheOpen + 1 ? shown.splice(mostInTheOpen) : [];
  return html`${shown}
  ${
    folded.length
      ? html`<details class="aside-fold">
          <summary>${folded.length} more notes</summary>
          ${folded}
        </details>`
      : nothing
  }`;
}
