import { html, nothing, type TemplateResult } from "lit";
import { math } from "./math.ts";
import type { Report } from "../../generated/types.ts";

/** Keeps "p = 2 × 10⁻⁵" on one line. */
const unbroken = (text: string): string => text.replace(/ ([=×]) /g, "\u00a0$1\u00a0");

export function headline({ id, symbol, value, sentence }: Report["headline"]): TemplateResult {
  return html`<div class="headline">
    <p class="headline-value">${math(symbol)} <span>=</span> <strong data-result=${id}>${value}</strong></p>
    <p class="headline-sentence">${unbroken(sentence)}</p>
  </div>`;
}

export function remarks(all: string[]): unknown {
  return all.map((remark) => html`<p class="remark">${remark}</p>`);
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
