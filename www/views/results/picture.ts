import { html, nothing, type TemplateResult } from "lit";
import type { Move } from "../../plots/handle.ts";
import "../../plots/plot.ts";
import type { Plot } from "../../plots/plot.ts";
import { act, type Answer, changeView } from "./answer.ts";
import { choosesPicture, type dropDown, focusChoice, pills } from "./choices.ts";
import type { Figure } from "../../generated/types.ts";

function move({ send }: Answer, { handle: { target, x, y, xIndex, yIndex, values: before }, final }: Move): void {
  if (target === "lambda") return send({ kind: "lambda", value: x, final });
  const values = before.map((value, index) => (index === xIndex ? x : index === yIndex ? y : value));
  send({ kind: target, values, final });
}

export function captioned(figure: Figure, onMove?: Plot["onMove"], onAction?: Plot["onAction"]): TemplateResult {
  return html`<figure class=${figure.panels.length === 1 && figure.panels[0].square ? "picture is-square" : "picture"}>
    <sum-step-plot .figure=${figure} .onMove=${onMove} .onAction=${onAction}></sum-step-plot>
    <figcaption class="hint"><strong>${figure.title}.</strong> ${figure.caption}</figcaption>
  </figure>`;
}

/** The chosen figure, under the choice of others. */
export function picture(answer: Answer, choice: typeof dropDown = pills): unknown {
  const { figure, figures } = answer.report;
  if (!figure) return nothing;
  return html`<div class="pictures">
    ${figures.length > 1 ? choice("Picture", figures, figure.id, (id) => changeView(answer, { figure: id })) : nothing}
    ${choosesPicture(answer) ? focusChoice(answer) : nothing}
    ${captioned(figure, answer.editable ? (to) => move(answer, to) : undefined, (action) => act(answer, action))}
  </div>`;
}
