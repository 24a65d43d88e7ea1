// The working, set as a textbook would: why, the formula, then a line for each quantity.
import { html, nothing, type TemplateResult } from "lit";
import { idsIn, math } from "./math.ts";
import type { Show } from "./command.ts";
import type { Row, Section, Step } from "../../generated/types.ts";

/** What a mode changes in the working. */
export interface Setting {
  /** The ids of numbers to show as question marks. */
  hidden?: ReadonlySet<string>;
  /** Stands under a row. */
  after?: (row: Row) => unknown;
  /** Stands for the value of a row that is too large to print. */
  large?: (row: Row) => unknown;
  /** Replaces a step's rows. */
  body?: (step: Step, section: Section) => unknown;
}

/** A number of the working that can be claimed or asked for. */
export interface Quantity {
  id: string;
  name: string;
  /** Its place, if it stands in a vector or a matrix: "1, 3". */
  entry?: string;
}

const isWorkedOut = (id: string): boolean => !id.startsWith("input.");

/** The numbers of a row that are worked out, and not given. */
export function quantities(row: Row): Quantity[] {
  if (row.kind === "quantity") return isWorkedOut(row.id) ? [row] : [];
  return [...new Set(idsIn(row.value, "data-id"))].filter(isWorkedOut).map((id) => {
    const place = /(\[\d+\])+$/.exec(id)?.[0].match(/\d+/g) ?? [];
    const entry = place.map((index) => Number(index) + 1).join(", ");
    return { id, entry, name: `${row.name}, entry ${entry}` };
  });
}

export function allRows(sections: Section[]): Row[] {
  return sections.flatMap(({ steps }) => steps.flatMap(({ rows }) => rows));
}

/** The sections with only the steps for which `keep` holds. */
export function keepSteps(sections: Section[], keep: (step: Step, section: Section) => boolean): Section[] {
  return sections
    .map((section) => ({ ...section, steps: section.steps.filter((step) => keep(step, section)) }))
    .filter(({ steps }) => steps.length);
}

/** A step is chosen by its id, its section's or a row's, or by the last part of its id, which names it in every cohort. */
export function chosenSteps(sections: Section[], chosen: Show["steps"]): Section[] {
  if (typeof chosen === "boolean") return chosen ? sections : [];
  return keepSteps(sections, (step, section) =>
    [section, step, ...step.rows].some(({ id }) => chosen.includes(id) || chosen.includes(id.split(".").at(-1)!)),
  );
}

const equals = html`<math class="equals"><mo lspace="0" rspace="0">=</mo></math>`;

function line(row: Row, { hidden, after, large }: Setting): TemplateResult {
  const value = row.value ? math(row.value, hidden) : large?.(row);
  return html`<div
      class=${row.differs ? "equation differs" : "equation"}
      role="group"
      aria-label=${row.name}
      tabindex="-1"
    >
      <span class="equation-symbol">${math(row.symbol)}</span>
      <span class="equation-sides">
        ${
          row.working
            ? html`<span class="equation-side"
                >${equals}<span class="equation-working">${math(row.working, hidden)}</span></span
              >`
            : nothing
        }
        <span class="equation-side">${equals}<span class="equation-value">${value}</span></span>
        ${row.differs ? html`<span class="visually-hidden">(differs)</span>` : nothing}
      </span>
    </div>
    ${after?.(row)}`;
}

export function equations(rows: Row[], setting: Setting): TemplateResult {
  return html`<div class="equations">${rows.map((row) => line(row, setting))}</div>`;
}

export function step(shown: Step, body: unknown, isExplained = true): TemplateResult {
  return html`<li class="worked-step" data-step=${shown.id}>
    <h4>${shown.title}</h4>
    ${isExplained ? html`<p class="step-why">${shown.why}</p>` : nothing}
    ${shown.formula ? html`<div class="step-formula">${math(shown.formula)}</div>` : nothing} ${body}
  </li>`;
}

export function sections(all: Section[], setting: Setting = {}): TemplateResult {
  // Each cohort takes the same steps, and their reasons are given once.
  const reasons = new Set<string>();
  const isNew = ({ why }: Step): boolean => !reasons.has(why) && !!reasons.add(why);
  return html`<div class="worked-sections">
    ${all.map(
      (section) =>
        html`<div class="worked-section">
          <h3 class=${section.cohort === undefined ? "" : `of-cohort colour-series-${section.cohort % 6}`}>
            <span>${section.title}</span>
          </h3>
          <ol>
            ${section.steps.map((shown) => step(shown, setting.body?.(shown, section) ?? equations(shown.rows, setting), isNew(shown)))}
          </ol>
        </div>`,
    )}
  </div>`;
}
