import { html, LitElement, nothing } from "lit";
import type { Mode, Show, ShownProblem } from "./command.ts";
import type { Report, View } from "./types.ts";

/** The answer to a problem: a sentence, a picture, then the steps. */
export class ResultPane extends LitElement {
  static override properties = {
    owner: {},
    problem: { attribute: false },
    report: { attribute: false },
    view: { attribute: false },
    stale: { type: Boolean, reflect: true },
    mode: { reflect: true },
    show: { attribute: false },
    readOnly: { type: Boolean },
  };

  declare owner: string;
  declare problem?: ShownProblem;
  declare report?: Report;
  declare view: View;
  declare stale: boolean;
  declare mode: Mode;
  declare show: Show;
  declare readOnly: boolean;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): unknown {
    return this.report ? html`<p class="answer-sentence">${this.report.headline.sentence}</p>` : nothing;
  }
}

if (!customElements.get("sum-step-result")) customElements.define("sum-step-result", ResultPane);

declare global {
  interface HTMLElementTagNameMap {
    "sum-step-result": ResultPane;
  }
}
