import { html, nothing, type TemplateResult } from "lit";
import { math } from "./math.ts";
import type { Report } from "../../generated/types.ts";

export function headline({ id, symbol, value, sentence }: Report["headline"]): TemplateResult {
  return html`<div class="headline">
    <p class="headline-value">${math(symbol)} <span>=</span> <strong data-result=${id}>${value}</strong></p>
    <p class="headline-sentence">${sentence}</p>
  </div>`;
}

/** The first remark stands in the open, and the others a click away. */
export function remarks([first, ...others]: string[]): unknown {
  if (!first) return nothing;
  return html`<div class="remarks">
    <p>${first}</p>
    ${
      others.length
        ? html`<details>
            <summary>What this assumes</summary>
            <ul>
              ${others.map((remark) => html`<li>${remark}</li>`)}
            </ul>
          </details>`
        : nothing
    }
  </div>`;
}

export function symbolKey(key: Report["key"]): unknown {
  if (!key.length) return nothing;
  return html`<details class="aside-fold">
    <summary>What the symbols mean</summary>
    <dl class="symbol-key">
      ${key.map(
        ({ symbol, meaning }) =>
          html`<dt>${math(symbol)}</dt>
            <dd>${meaning}</dd>`,
      )}
    </dl>
  </details>`;
}
