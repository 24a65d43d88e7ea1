import { html, nothing, type TemplateResult } from "lit";
import type { Answer } from "./answer.ts";
import { Job } from "./job.ts";
import { notice } from "./notes.ts";
import { define, Part } from "./part.ts";
import { captioned } from "./picture.ts";
import { cohortsOf, fingerprint } from "./problem.ts";
import type { Audit, CohortInput } from "../../generated/types.ts";

/** The check waits for typing or dragging to pause, since it shares the worker with them. */
const pauseMs = 350;
const mostSuspects = 10;

/** Checks that each cohort's LD fits its statistics, and warns where it does not. */
export class LdAudit extends Part {
  static override properties = { answer: { attribute: false }, audit: { state: true } };

  declare answer: Answer;
  declare private audit?: Audit;

  private readonly job = new Job(this, "audit");
  private checked?: string;
  private timer?: ReturnType<typeof setTimeout>;

  /** What the check has found, in words. */
  get messages(): string[] {
    return this.audit?.cohorts.flatMap(({ notes }) => notes.map(({ message }) => message)) ?? [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
    this.checked = undefined;
  }

  protected override willUpdate(): void {
    const { problem } = this.answer;
    const cohorts = cohortsOf(problem);
    const current = fingerprint(cohorts);
    if (current === this.checked) return;
    this.checked = current;
    this.audit = undefined;
    this.job.cancel();
    clearTimeout(this.timer);
    if (!cohorts.some(({ ld }) => ld)) return;
    this.timer = setTimeout(async () => (this.audit = await this.job.run<Audit>("audit", { problem })), pauseMs);
  }

  private finding({ cohort: index, notes, suspects, figure, signsUnknown }: Audit["cohorts"][number]): TemplateResult {
    const { report, editable, send } = this.answer;
    const change = (change: Partial<CohortInput>) => () => send({ kind: "cohort", index, change });
    const name = report.cohorts[index];
    const suspect = (variant: string): TemplateResult =>
      html`<li>
        <span>${variant}</span>
        <button aria-label="Turn its sign: ${variant}" @click=${change({ turn: [variant] })}>Turn its sign</button>
        <button aria-label="Drop it: ${variant}" @click=${change({ exclude: [variant] })}>Drop it</button>
      </li>`;
    const remedies = html`<ul class="suspects">
        ${suspects.slice(0, mostSuspects).map(suspect)}
      </ul>
      ${suspects.length > 1 ? html`<button @click=${change({ exclude: suspects })}>Drop ${suspects.length > 2 ? "them all" : "both"}</button>` : nothing}
      <button @click=${change({ shrink: "estimate" })}>Shrink the LD to fit</button>`;
    const signs = html`<button @click=${change({ ldSigns: "effect" })}>The effect alleles</button>
      <button @click=${change({ ldSigns: "minor" })}>The minor alleles, as PLINK 1.9 does</button>`;
    return html`${notes.map(({ code, message }) =>
      code === "ld-mismatch" ? notice(message, true, editable && remedies) : notice(message, false),
    )}
    ${
      signsUnknown && editable
        ? notice(
            `The LD of ${name} names no alleles, and some effect alleles are the major ones. Which alleles do its signs count?`,
            true,
            signs,
          )
        : nothing
    }
    ${
      figure && suspects.length
        ? html`<details class="aside-fold" open>
            <summary>Observed against expected z</summary>
            ${captioned(figure)}
          </details>`
        : nothing
    }`;
  }

  protected override render(): unknown {
    const { error } = this.job;
    return html`<div aria-live="polite">
      ${this.audit?.cohorts.map((cohort) => this.finding(cohort))}
      ${error ? notice(`The LD could not be checked. ${error.message}`, false) : nothing}
    </div>`;
  }
}

define("sum-step-audit", LdAudit);
