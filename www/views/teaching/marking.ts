// What checking and practice share: a field for a number, and the mark that it gets.
import { html, type TemplateResult } from "lit";
import type { Checked, Verdict } from "../../generated/types.ts";

/** Numbers as they were written, by the id of the quantity. */
export type Claims = Record<string, string>;

export function withClaim(claims: Claims, id: string, text: string): Claims {
  return Object.fromEntries(Object.entries({ ...claims, [id]: text.trim() }).filter(([, written]) => written));
}

export interface Mark {
  tone: "good" | "warning" | "error";
  message: string;
}

export function markOf({ correct, followsThrough, mistake, message }: Verdict): Mark {
  const isSoundMethod = followsThrough || mistake === "rounded-early";
  return { tone: correct ? "good" : isSoundMethod ? "warning" : "error", message };
}

export function tally({ claims }: Checked): number {
  return Object.values(claims).filter(({ correct }) => correct).length;
}

const signs = { good: "✓", warning: "≈", error: "✗" };

export function markLine({ tone, message }: Mark, more?: unknown): TemplateResult {
  return html`<p class="callout ${tone} verdict">
    <span class="verdict-sign" aria-hidden="true">${signs[tone]}</span>
    <span>${message} ${more}</span>
  </p>`;
}

export function claimField(
  label: string,
  text: string,
  mark: Mark | undefined,
  commit: (text: string) => void,
): TemplateResult {
  return html`<input
    class="claim ${mark?.tone ?? ""}"
    aria-label=${label}
    aria-invalid=${mark?.tone === "error"}
    placeholder="yours"
    autocomplete="off"
    spellcheck="false"
    .value=${text}
    @change=${(event: Event) => commit((event.target as HTMLInputElement).value)}
  />`;
}
