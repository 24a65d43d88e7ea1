// A row too large to print: its size, a thumbnail, and a window on its numbers.
import { html, nothing, type TemplateResult } from "lit";
import { heatCanvas } from "../../plots/heat.ts";
import { type Answer, changeView } from "./answer.ts";
import type { Row } from "../../generated/types.ts";

const [windowRows, windowColumns] = [12, 8];
const thumbnailSide = 112;

export function sizeInWords({ size: [rows, columns] = [0, 0] }: Row): string {
  return columns === 1 ? `${rows} numbers` : `a ${rows} × ${columns} matrix`;
}

function open(answer: Answer, { id, size = [1, 1] }: Row, top: number, left: number): void {
  const within = (first: number, count: number): number => Math.max(0, Math.min(Math.floor(first) || 0, count));
  const place = { top: within(top, size[0] - windowRows), left: within(left, size[1] - windowColumns) };
  changeView(answer, { window: { id, ...place } });
}

export function largeValue(answer: Answer, row: Row): TemplateResult {
  const openAtPointer = ({ offsetX, offsetY, target }: MouseEvent): void => {
    const { clientWidth, clientHeight } = target as Element;
    const [rows, columns] = row.size ?? [0, 0];
    open(
      answer,
      row,
      (offsetY / clientHeight) * rows - windowRows / 2,
      (offsetX / clientWidth) * columns - windowColumns / 2,
    );
  };
  return html`<span class="large-value">
    ${
      row.heat
        ? html`<span class="large-thumbnail" role="img" aria-label="Heat map of ${row.name}" @click=${openAtPointer}>
            ${heatCanvas(row.heat, thumbnailSide, thumbnailSide)}
          </span>`
        : nothing
    }
    <span>${sizeInWords(row)}</span>
    <button
      class="quiet"
      aria-expanded=${!!row.window}
      @click=${() => (row.window ? changeView(answer, { window: undefined }) : open(answer, row, 0, 0))}
    >
      ${row.window ? "Hide" : "Show"} the numbers
    </button>
  </span>`;
}

export function largeWindow(answer: Answer, row: Row): unknown {
  if (!row.window || !row.size) return nothing;
  const { top, left, rowNames, columnNames, cells } = row.window;
  const start = (label: string, first: number, count: number, shown: number, go: (first: number) => void): unknown =>
    count > shown
      ? html`<span class="pager">
          <button class="quiet" aria-label="Earlier ${label}s" @click=${() => go(first - shown)}>‹</button>
          <label>
            From ${label}
            <input
              type="number"
              min="1"
              max=${count}
              .value=${String(first + 1)}
              @change=${(event: Event) => go((event.target as HTMLInputElement).valueAsNumber - 1)}
            />
          </label>
          <button class="quiet" aria-label="Later ${label}s" @click=${() => go(first + shown)}>›</button>
        </span>`
      : nothing;
  return html`<div class="under-equation">
    <div class="table-scroll" tabindex="0" role="group" aria-label=${row.name}>
      <table class="book-table">
        ${
          row.size[1] > 1
            ? html`<thead>
                <tr>
                  <td></td>
                  ${columnNames.map((name) => html`<th scope="col" class="numeric">${name}</th>`)}
                </tr>
              </thead>`
            : nothing
        }
        <tbody>
          ${cells.map(
            (line, index) =>
              html`<tr>
                <th scope="row">${rowNames[index]}</th>
                ${line.map((cell) => html`<td class="numeric">${cell}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    <div class="toolbar">
      ${start("row", top, row.size[0], windowRows, (first) => open(answer, row, first, left))}
      ${start("column", left, row.size[1], windowColumns, (first) => open(answer, row, top, first))}
    </div>
  </div>`;
}
