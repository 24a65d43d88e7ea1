import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Answer } from "../results/answer.ts";
import { focusChoice } from "../results/choices.ts";
import { symbolKey } from "../results/headline.ts";
import { Job } from "../results/job.ts";
import { define, Part } from "../results/part.ts";
import { fingerprint } from "../results/problem.ts";
import { allRows, quantities, type Quantity, sections } from "../results/steps.ts";
import type { Checked, Row, Section, Verdict } from "../../generated/types.ts";
import { liveSetting } from "../results/working.ts";
import { Entries } from "./entries.ts";
import { claimField, type Claims, markLine, markOf, tally, withClaim } from "./marking.ts";

/** The steps, each with a field for the reader's own number. */
export class CheckWorking extends Part {
  static override properties = {
    answer: { attribute: false },
    sections: { attribute: false },
    claims: { state: true },
    marking: { state: true },
  };

  declare answer: Answer;
  declare sections: Section[];
  declare private claims: Claims;
  declare private marking?: Checked;

  private readonly job = new Job(this, "check");
  private readonly entries = new Entries(this);
  private marked?: string;

  constructor() {
    super();
    this.claims = {};
  }

  protected override willUpdate(changed: PropertyValues): void {
    const before = changed.get("answer") as Answer | undefined;
    const { problem, report } = this.answer;
    // A claim whose step is gone could be neither seen nor cleared.
    if (before && before.report.choices?.chosen === report.choices?.chosen) {
      const idsOf = ({ report }: Answer): string[] =>
        allRows(report.sections)
          .flatMap(quantities)
          .map(({ id }) => id);
      const kept = new Set(idsOf(this.answer));
      for (const id of idsOf(before))
        if (!kept.has(id) && id in this.claims) this.claims = withClaim(this.claims, id, "");
    }
    if (before && before.problem.analysis !== problem.analysis) this.claims = {};

    const current = fingerprint([problem, this.claims]);
    if (current === this.marked) return;
    this.marked = current;
    void this.mark();
  }

  private async mark(): Promise<void> {
    const { claims } = this;
    if (Object.keys(claims).length) {
      const marking = await this.job.call<Checked>("checkWorking", { problem: this.answer.problem, claims });
      if (marking || this.job.error) this.marking = marking;
    } else {
      this.job.cancel();
      this.marking = undefined;
    }
  }

  private departure({ departsAt }: Verdict, id: string): unknown {
    if (!departsAt || departsAt === id) return nothing;
    const row = allRows(this.sections).find((row) => quantities(row).some(({ id }) => id === departsAt));
    const go = (): void =>
      this.querySelector(`[data-id="${CSS.escape(departsAt)}"]`)
        ?.closest<HTMLElement>(".equation")
        ?.focus();
    return row
      ? html`<button class="link" @click=${go}>Go to the first step that departs: ${row.name}</button>`
      : nothing;
  }

  private isUnreadable(id: string): boolean {
    return this.job.error?.field === `claims.${id}`;
  }

  private fields(row: Row): unknown {
    const all = quantities(row);
    if (!all.length) return nothing;
    const verdicts = this.marking?.claims ?? {};
    const field = ({ id, name }: Quantity): TemplateResult =>
      claimField(`Your ${name}`, this.claims[id] ?? "", verdicts[id] && markOf(verdicts[id]), (text) => {
        this.claims = withClaim(this.claims, id, text);
      });
    const line = ({ id, entry }: Quantity): unknown => {
      const verdict = verdicts[id];
      const message = all.length > 1 ? `Entry ${entry} as ${this.claims[id]}: ${verdict.message}` : verdict.message;
      return markLine(markOf({ ...verdict, message }), this.departure(verdict, id));
    };
    return html`${this.entries.render(row, field)}
      <div class="verdicts" aria-live="polite">
        ${all.filter(({ id }) => verdicts[id] && id in this.claims).map(line)}
        ${all.some(({ id }) => this.isUnreadable(id)) ? this.job.renderError() : nothing}
      </div>`;
  }

  protected override render(): unknown {
    const { answer, marking, job } = this;
    const count = Object.keys(this.claims).length;
    const isErrorPlaced = Object.keys(this.claims).some((id) => this.isUnreadable(id));
    return html`<div class="working-head">
        <h2>Check my working</h2>
        ${
          count
            ? html`<span class="toolbar">
                <span role="status">${marking ? `${tally(marking)} of ${count} right` : ""}</span>
                <button @click=${() => (this.claims = {})}>Clear mine</button>
              </span>`
            : nothing
        }
      </div>
      <p class="lead-in">
        Type your own number beside any step, and press Enter. It is right if the true value rounds to it at the digits
        that you wrote.
      </p>
      ${isErrorPlaced ? nothing : job.renderError()} ${focusChoice(answer)}
      ${sections(
        this.sections,
        liveSetting(answer, (row) => this.fields(row)),
      )}
      ${symbolKey(answer.report.key)}`;
  }
}

define("sum-step-check", CheckWorking);
