import { LitElement } from "lit";
import type { Command } from "./command.ts";

/** An element inside `<sum-step>`. It has no shadow root of its own, so one style sheet and one search reach all. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Fires `sumstep-command`, which bubbles as far as the shadow root. */
  readonly send = (command: Command): void => {
    this.dispatchEvent(new CustomEvent("sumstep-command", { detail: command, bubbles: true }));
  };
}

/** Defines an element, unless the page has loaded Sumstep already. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
