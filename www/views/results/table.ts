import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { act, type Answer, canAct } from "./answer.ts";
import { define, Part } from "./part.ts";
import type { ReportTable } from "../../generated/types.ts";

const pageRows = 15;

/** A table as a book sets one. With an `answer`, the first cell of a row that has an action is a button. */
export function bookTable(table: ReportTable, rows = table.rows, answer?: Answer): TemplateResult {
  // About how many ems the table needs. The style sheet shrinks one that would not fit.
  let breadth = 0;
  const kinds = table.columns.map(({ label, numeric }, column) => {
    const longest = Math.max(...rows.map(({ cells }) => cells[column]?.length ?? 0));
    const words = label.split(" ").map(({ length }) => length);
    breadth += 1.4 + 0.56 * Math.max(7, ...words, numeric ? longest : Math.min(longest, 15));
    return numeric ? "numeric" : !column || longest < 16 ? "terse" : longest > 32 ? "prose" : "";
  });
  const line = ({ cells: [first, ...others], action, marked }: ReportTable["rows"][number]): TemplateResult => {
    const choose = answer && canAct(answer, action) ? () => act(answer, action) : undefined;
    const purpose = action?.kind === "given" ? `Condition on ${first}` : `Show the steps for ${first}`;
    return html`<tr class="${marked ? "marked" : ""} ${choose ? "can-choose" : ""}" @click=${choose}>
      <th scope="row" class=${kinds[0]}>
        ${choose ? html`<button class="link" title=${purpose} aria-label=${purpose}>${first}</button>` : first}
      </th>
      ${others.map((cell, index) => html`<td class=${kinds[index + 1]}>${cell}</td>`)}
    </tr>`;
  };
  return html`<div class="table-scroll" tabindex="0" role="group" aria-label=${table.title}>
    <table class="book-table" .style="--breadth: ${breadth}">
      <thead>
        <tr>
          ${table.columns.map(({ label }, index) =>
            label ? html`<th scope="col" class=${kinds[index]}>${label}</th>` : html`<td></td>`,
          )}
        </tr>
      </thead>
      <tbody>
        ${rows.map(line)}
      </tbody>
    </table>
  </div>`;
}

export function tables(answer: Answer, keep: (table: ReportTable) => boolean, all = answer.report.tables): unknown {
  return repeat(
    all.filter(keep),
    ({ id }) => id,
    (table) => html`<sum-step-table .answer=${answer} .table=${table}></sum-step-table>`,
  );
}

/** One of a report's tables: folded if it is rarely wanted, and in pages if it is long. */
export class PagedTable extends Part {
  static override properties = { answer: { attribute: false }, table: { attribute: false }, page: { state: true } };

  declare answer: Answer;
  declare table: ReportTable;
  declare private page?: number;

  protected override render(): unknown {
    const { title, caption, folded, rows } = this.table;
    const last = Math.max(0, Math.ceil(rows.length / pageRows) - 1);
    const page = Math.min(this.page ?? 0, last);
    const shown = rows.slice(page * pageRows, (page + 1) * pageRows);
    const turn = (label: string, sign: string, to: number): TemplateResult =>
      html`<button
        class="quiet"
        aria-label="${label} page"
        aria-disabled=${to === page}
        @click=${() => (this.page = to)}
      >
        ${sign}
      </button>`;
    const content = html`${bookTable(this.table, shown, this.answer)}
    ${
      last
        ? html`<div class="pager">
            ${turn("First", "«", 0)} ${turn("Previous", "‹", Math.max(0, page - 1))}
            <span role="status">${page * pageRows + 1}–${page * pageRows + shown.length} of ${rows.length}</span>
            ${turn("Next", "›", Math.min(last, page + 1))} ${turn("Last", "»", last)}
          </div>`
        : nothing
    }
    ${caption ? html`<p class="hint">${caption}</p>` : nothing}`;
    return folded
      ? html`<details class="aside-fold">
          <summary>${title}</summary>
          ${content}
        </details>`
      : html`<h3 class="table-title">${title}</h3>
          ${content}`;
  }
}

define("sum-step-table", PagedTable);
