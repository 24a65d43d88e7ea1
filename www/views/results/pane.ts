import { html, nothing, type PropertyValues } from "lit";
import "../teaching/check.ts";
import "../teaching/practice.ts";
import { Presenting } from "../teaching/present.ts";
import type { Answer } from "./answer.ts";
import "./audit.ts";
import { choosesPicture, dropDown, pills } from "./choices.ts";
import type { Mode, Show, ShownProblem } from "./command.ts";
import { approximations, isApproximate, sendCohort } from "./follow-ups.ts";
import { headline, remarks } from "./headline.ts";
import { Lighting } from "./lighting.ts";
import { notes } from "./notes.ts";
import { define, Part } from "./part.ts";
import { picture } from "./picture.ts";
import { chosenSteps } from "./steps.ts";
import { tables } from "./table.ts";
import type { Report, ReportTable, View } from "../../generated/types.ts";
import { working } from "./working.ts";

const modes = [
  { key: "read", label: "Read" },
  { key: "check", label: "Check my working" },
  { key: "practice", label: "Practice" },
  { key: "present", label: "Present" },
];

/** The answer to a problem: a sentence, a picture, then the steps. */
export class ResultPane extends Part {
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
  /** The problem that `report` answers. */
  declare problem?: ShownProblem;
  declare report?: Report;
  declare view: View;
  /** Whether the input has since become invalid, or is still being worked on. */
  declare stale: boolean;
  declare mode: Mode;
  declare show: Show;
  declare readOnly: boolean;

  private readonly presenting = new Presenting(this);

  constructor() {
    super();
    this.view = {};
    this.mode = "read";
    this.show = { plots: true, steps: true, tools: true };
    new Lighting(this);
    this.addEventListener("sumstep-command", ({ detail }) => "final" in detail && this.holdStill(!detail.final));
  }

  /** A sentence that gains a line must not move the picture from under the pointer. */
  private holdStill(isHeld: boolean): void {
    const above = this.querySelector<HTMLElement>(".above-picture");
    if (!above || above.classList.contains("held") === isHeld) return;
    above.style.height = isHeld ? `${above.getBoundingClientRect().height}px` : "";
    above.classList.toggle("held", isHeld);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("mode") && this.mode === "present") this.presenting.begin(this.hasUpdated);
  }

  private get hasPicture(): boolean {
    return this.show.plots && !!this.report?.figure && this.mode !== "check";
  }

  /** Only the site defines `<sum-step-export>`. In an embed it stays empty. */
  private toolbar(answer: Answer): unknown {
    if (!this.show.tools) return nothing;
    return html`<div class="result-tools">
      ${pills("Mode", modes, this.mode, (mode) => this.send({ kind: "mode", mode: mode as Mode }), "segmented")}
      ${this.mode === "practice" ? nothing : html`<sum-step-export .answer=${answer} .hasPicture=${this.hasPicture}></sum-step-export>`}
    </div>`;
  }

  private overview(answer: Answer): unknown {
    const { report } = answer;
    const isReading = this.mode === "read";
    // Tables that choose what the picture shows stand before it.
    const leads = ({ rows }: ReportTable): boolean =>
      !choosesPicture(answer) && rows.some((row) => row.action?.kind === "focus");
    const { tools } = this.show;
    return html`<div class="overview">
      <div class="above-picture">
        <h2 class="visually-hidden">Result</h2>
        <div role="status">${headline(report.headline)}</div>
        ${isReading ? remarks(report.remarks) : nothing} ${notes(answer)}
        <sum-step-audit .answer=${answer}></sum-step-audit>
        ${isReading ? [tables(answer, leads), tools ? approximations(answer) : nothing] : nothing}
      </div>
      ${this.hasPicture ? picture(answer, isReading ? pills : dropDown) : nothing}
      ${
        isReading
          ? [tables(answer, (table) => !leads(table) && !isApproximate(table)), tools ? sendCohort(answer) : nothing]
          : nothing
      }
    </div>`;
  }

  private steps(answer: Answer): unknown {
    if (this.mode === "read") return working(answer, this.show);
    const shown = chosenSteps(answer.report.sections, this.show.steps);
    if (this.mode === "present") return this.presenting.render(answer, shown);
    return html`<sum-step-check .answer=${answer} .sections=${shown}></sum-step-check>`;
  }

  protected override render(): unknown {
    const { owner, problem, report, view, send } = this;
    if (!problem || !report) return nothing;
    const answer = { owner, problem, report, view, send, editable: !this.readOnly };
    return html`${this.toolbar(answer)}
      <div class="result-body" role="group" aria-label="Answer" aria-disabled=${this.stale}>
        ${
          this.mode === "practice"
            ? html`<sum-step-practice .answer=${answer} .tools=${this.show.tools}></sum-step-practice>`
            : html`${this.overview(answer)}
                <div class="working">${this.steps(answer)}</div>`
        }
      </div>`;
  }
}

define("sum-step-result", ResultPane);

declare global {
  interface HTMLElementTagNameMap {
    "sum-step-result": ResultPane;
  }
}
