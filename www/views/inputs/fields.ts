// The small controls that the input views are made of.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Fault } from "../../engine/error.ts";

export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** There is one fault at a time, so its message can have a fixed id for the field to point to. */
export const describedBy = (isAtFault: unknown): unknown => (isAtFault ? "fault" : nothing);

export function faultMessage(fault: Fault | undefined, id = "fault"): unknown {
  return fault ? html`<p class="fault" id=${id} role="alert">${fault.message}</p>` : nothing;
}

/** `state` tells what is set inside, so that nothing which affects the result is hidden. */
export function fold(title: string, state: string, content: unknown): unknown {
  return html`<details class="fold">
    <summary>${title} <span class="hint">${state}</span></summary>
    <div class="stack">${content}</div>
  </details>`;
}

export interface Field {
  label: string;
  value: unknown;
  placeholder?: string;
  fault?: Fault;
  onInput(text: string): void;
}

export function field({ label, value, placeholder, fault, onInput }: Field): unknown {
  return html`<label class="field">
    <span>${label}</span>
    <input
      .value=${live(Array.isArray(value) ? value.join(" ") : String(value ?? ""))}
      placeholder=${placeholder ?? nothing}
      autocomplete="off"
      spellcheck="false"
      aria-invalid=${fault !== undefined}
      aria-describedby=${describedBy(fault)}
      @input=${(event: Event) => onInput(valueOf(event))}
    />
  </label>`;
}

export function checkbox(label: unknown, isChecked: boolean, onChange: (isChecked: boolean) => void): unknown {
  const changed = (event: Event): void => onChange((event.target as HTMLInputElement).checked);
  return html`<label class="inline">
    <input type="checkbox" .checked=${live(isChecked)} @change=${changed} /><span>${label}</span>
  </label>`;
}

/** Values and their labels. */
export type Options = (readonly [string, string])[];

export function optionList(options: Options, chosen: unknown): unknown {
  return options.map(
    ([value, label]) => html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
  );
}

export function select(label: string, options: Options, chosen: unknown, onChange: (value: string) => void): unknown {
  return html`<label class="field">
    <span>${label}</span>
    <select @change=${(event: Event) => onChange(valueOf(event))}>
      ${optionList(options, chosen)}
    </select>
  </label>`;
}

export function segmented(label: string, options: Options, chosen: unknown, choose: (value: string) => void): unknown {
  return html`<div class="segmented" role="group" aria-label=${label}>
    ${options.map(
      ([value, text]) => html`<button aria-pressed=${value === chosen} @click=${() => choose(value)}>${text}</button>`,
    )}
  </div>`;
}

export function link(label: string, onClick: () => void, name?: string): unknown {
  return html`<button class="link action" aria-label=${name ?? nothing} @click=${onClick}>${label}</button>`;
}

/** Names that can each be taken off a list. */
export function chips(label: string, names: string[], remove: (name: string, index: number) => void): unknown {
  if (!names.length) return nothing;
  return html`<div class="toolbar" role="group" aria-label=${label}>
    <span class="hint">${label}</span>
    ${names.map(
      (name, index) =>
        html`<button class="small chip" aria-label="Remove ${name}" @click=${() => remove(name, index)}>
          ${name} ×
        </button>`,
    )}
  </div>`;
}

export function block(title: unknown, content: unknown): unknown {
  return html`<div class="block stack">
    <div class="eyebrow">${title}</div>
    ${content}
  </div>`;
}
