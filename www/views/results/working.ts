import { html, nothing, type TemplateResult } from "lit";
import { mistakeChoice, sideBySide } from "../teaching/what-if.ts";
import type { Answer } from "./answer.ts";
import { focusChoice, choosesPicture } from "./choices.ts";
import type { Show } from "./command.ts";
import { symbolKey } from "./headline.ts";
import { largeValue, largeWindow } from "./large.ts";
import { notice } from "./notes.ts";
import { chosenSteps, sections, type Setting } from "./steps.ts";
import type { Section } from "../../generated/types.ts";

/** Lets large rows open a window, and adds what else a mode puts under a row. */
export function liveSetting(answer: Answer, after?: Setting["after"]): Setting {
  return { large: (row) => largeValue(answer, row), after: (row) => [largeWindow(answer, row), after?.(row)] };
}

/** The steps, beside those of the mistake if one is switched on. */
export function liveSteps(answer: Answer, shown: Section[]): TemplateResult {
  const { whatIf } = answer.report;
  return whatIf ? sideBySide(answer, shown, whatIf) : sections(shown, liveSetting(answer));
}

/** The steps under their heading, with what chooses among them. */
export function working(answer: Answer, show: Show): TemplateResult | typeof nothing {
  const { report } = answer;
  const shown = chosenSteps(report.sections, show.steps);
  if (!shown.length) {
    if (typeof show.steps === "boolean" || !show.steps.length) return nothing;
    const known = new Set(report.sections.flatMap(({ steps }) => steps.map(({ id }) => id.split(".").at(-1))));
    return notice(`No step is called ${show.steps.join(" or ")}. In steps, use ${[...known].join(", ")}.`, false);
  }
  return html`<div class="working-head">
      <h2>Step by step</h2>
      ${show.tools ? mistakeChoice(answer) : nothing}
    </div>
    ${choosesPicture(answer) ? nothing : focusChoice(answer)} ${liveSteps(answer, shown)} ${symbolKey(report.key)}`;
}
