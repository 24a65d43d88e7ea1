// A spreadsheet-like grid. A large one draws only the cells in view.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { filled } from "../../workspace/cells.ts";
import type { Cell } from "../../workspace/model.ts";
import { define, Part } from "../results/part.ts";
import { describedBy, valueOf } from "./fields.ts";

export interface GridCell {
  value: Cell;
  label: string;
  /** The id by which steps refer to this number. */
  id?: string;
  placeholder?: string;
  isFixed?: boolean;
  /** It holds a name, in which spaces do not separate values. */
  isText?: boolean;
}

export interface GridModel {
  label: string;
  rows: number;
  columns: number;
  /** Without it, the first column names the rows. */
  rowHeader?(row: number): string;
  columnHeader(column: number): unknown;
  cell(row: number, column: number): GridCell;
  /** A control at the end of each row. */
  beside?(row: number): unknown;
  invalid?: readonly [number, number];
  readOnly: boolean;
  onInput(row: number, column: number, text: string): void;
  onPaste(row: number, column: number, text: string): void;
  onRemove?(row: number): void;
  rowName?(row: number): string;
}

/** In em. inputs-grid.css draws cells of this size when the grid is windowed. */
const [rowHeight, columnWidth] = [2, 5.5];
const [windowRows, wholeColumns] = [14, 12];

/** A number that was not typed is cut to fit, until its cell is entered. */
function shortened(value: Cell): string {
  if (typeof value === "string") return value;
  const size = Math.abs(value);
  const isShort = Number.isInteger(size) || String(size).length < 7;
  const digits = size < 0.1 ? 3 : size < 1e4 ? 4 : 8;
  const text = isShort ? size : size < 1e-3 ? size.toExponential(1) : Number(size.toPrecision(digits));
  return (value < 0 ? "−" : "") + text;
}

export class GridView extends Part {
  static override properties = { model: { attribute: false } };
  declare model: GridModel;

  private top = 0;
  private left = 0;
  private visibleColumns = wholeColumns;
  /** The cell last entered. A large grid is one tab stop, and arrow keys move within it. */
  private current: readonly [number, number] = [0, 0];
  private isFocused = false;
  private lastInvalid = "";

  private get scroller(): HTMLElement {
    return this.firstElementChild as HTMLElement;
  }

  private get em(): number {
    return parseFloat(getComputedStyle(this).fontSize);
  }

  /** The first row and column drawn, and how many of each. */
  private get window(): [number, number, number, number] {
    const { rows, columns } = this.model;
    const height = Math.min(rows, windowRows);
    const width = columns > wholeColumns ? Math.min(columns, this.visibleColumns) : columns;
    return [Math.min(this.top, rows - height), Math.min(this.left, columns - width), height, width];
  }

  private scrolled(): void {
    const { scrollTop, scrollLeft, clientWidth } = this.scroller;
    this.top = Math.max(0, Math.floor(scrollTop / (rowHeight * this.em)) - 2);
    this.left = Math.max(0, Math.floor(scrollLeft / (columnWidth * this.em)) - 1);
    this.visibleColumns = Math.ceil(clientWidth / (columnWidth * this.em)) + 3;
    this.requestUpdate();
  }

  private input(row: number, column: number): HTMLInputElement | null {
    return this.querySelector(`[data-cell="${row},${column}"]`);
  }

  private bringIntoView(row: number, column: number): void {
    this.scroller.scrollTo((column - 1) * columnWidth * this.em, (row - 3) * rowHeight * this.em);
    this.scrolled();
  }

  private async enter(row: number, column: number): Promise<void> {
    if (row < 0 || column < 0 || row >= this.model.rows || column >= this.model.columns) return;
    if (!this.input(row, column)) this.bringIntoView(row, column);
    await this.updateComplete;
    this.input(row, column)?.focus();
  }

  private keyed(event: KeyboardEvent, row: number, column: number): void {
    const { selectionStart, selectionEnd, value } = event.target as HTMLInputElement;
    const moves: Record<string, number[] | false> = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      Enter: [1, 0],
      PageUp: [-Math.min(row, 8), 0],
      PageDown: [Math.min(this.model.rows - 1 - row, 8), 0],
      ArrowLeft: selectionStart === 0 && [0, -1],
      ArrowRight: selectionEnd === value.length && [0, 1],
    };
    const move = !event.shiftKey && !event.altKey && !event.isComposing && moves[event.key];
    if (!move || column + move[1] < 0 || column + move[1] >= this.model.columns) return;
    event.preventDefault();
    void this.enter(row + move[0], column + move[1]);
  }

  private focused(event: Event, row: number, column: number): void {
    const input = event.target as HTMLInputElement;
    input.value = String(this.model.cell(row, column).value);
    input.select();
    this.current = [row, column];
    this.isFocused = true;
    this.requestUpdate();
  }

  private blurred(): void {
    this.isFocused = false;
    // Removing a focused cell blurs it in the middle of an update, when a request would be lost.
    queueMicrotask(() => this.requestUpdate());
  }

  private pasted(event: ClipboardEvent, row: number, column: number): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const separator = this.model.cell(row, column).isText ? /[\t\r\n]/ : /[\s;]|,.*,|\..*,|,.*\./;
    if (this.model.readOnly || !separator.test(text.trim())) return;
    event.preventDefault();
    this.model.onPaste(row, column, text);
  }

  private renderCell(row: number, column: number, isTabStop: boolean): unknown {
    const { value, label, id, placeholder, isFixed, isText } = this.model.cell(row, column);
    const isAt = (place?: readonly number[]): boolean => place?.[0] === row && place[1] === column;
    const isInvalid = isAt(this.model.invalid);
    return html`<td data-shown=${shortened(value)}>
      <input
        class=${isText ? "word" : isFixed ? "fixed" : nothing}
        data-cell="${row},${column}"
        data-id=${id ?? nothing}
        aria-label=${label}
        aria-invalid=${isInvalid}
        aria-describedby=${describedBy(isInvalid)}
        placeholder=${placeholder ?? nothing}
        tabindex=${isTabStop ? 0 : -1}
        autocomplete="off"
        spellcheck="false"
        ?readonly=${isFixed || this.model.readOnly}
        .value=${live(this.isFocused && isAt(this.current) ? String(value) : shortened(value))}
        @input=${(event: Event) => this.model.onInput(row, column, valueOf(event))}
        @paste=${(event: ClipboardEvent) => this.pasted(event, row, column)}
        @keydown=${(event: KeyboardEvent) => this.keyed(event, row, column)}
        @focus=${(event: Event) => this.focused(event, row, column)}
        @blur=${this.blurred}
      />
    </td>`;
  }

  protected override render(): unknown {
    const { label, rows, columns, rowHeader, columnHeader, beside, onRemove, rowName, readOnly } = this.model;
    const [top, left, height, width] = this.window;
    const [shownRows, shownColumns] = [filled(height, (at) => top + at), filled(width, (at) => left + at)];
    const isSmall = rows * columns <= 20;
    const stopRow = shownRows.includes(this.current[0]) ? this.current[0] : top + (top && 3);
    const stopColumn = shownColumns.includes(this.current[1]) ? this.current[1] : left + (left && 2);
    const canRemove = onRemove && !readOnly && rows > 1 && width === columns;

    const remover = (row: number): unknown =>
      html`<td class="edge">
        <button
          class="quiet"
          aria-label="Remove ${rowName?.(row)}"
          tabindex=${isSmall || row === stopRow ? 0 : -1}
          @click=${() => onRemove?.(row)}
        >
          ×
        </button>
      </td>`;
    const renderRow = (row: number): unknown =>
      html`<tr aria-rowindex=${row + 2}>
        ${rowHeader ? html`<th scope="row" title=${rowHeader(row)}>${rowHeader(row)}</th>` : nothing}
        ${repeat(shownColumns, Number, (at) => this.renderCell(row, at, isSmall || (row === stopRow && at === stopColumn)))}
        ${canRemove ? remover(row) : beside ? html`<td class="beside">${beside(row)}</td>` : nothing}
      </tr>`;

    return html`<div
      class="grid ${rows > height ? "tall" : ""} ${columns > wholeColumns ? "wide" : ""}"
      @scroll=${this.scrolled}
    >
      <div>
        <table aria-label=${label} aria-rowcount=${rows + 1}>
          <thead>
            <tr aria-rowindex="1">
              ${rowHeader ? html`<td class="corner"></td>` : nothing}
              ${shownColumns.map((column) => html`<th scope="col" class=${this.model.cell(0, column).isText ? "word" : nothing}>${columnHeader(column)}</th>`)}
              ${canRemove || beside ? html`<td></td>` : nothing}
            </tr>
          </thead>
          <tbody>
            ${repeat(shownRows, Number, renderRow)}
          </tbody>
        </table>
      </div>
    </div>`;
  }

  protected override updated(): void {
    const { rows, columns, invalid } = this.model;
    const [top, left, height, width] = this.window;
    const sizes = { top, left, below: rows - top - height, right: columns - left - width, columns: width };
    for (const [name, size] of Object.entries(sizes)) this.style.setProperty(`--${name}`, String(size));

    if (invalid && String(invalid) !== this.lastInvalid && !this.isFocused) this.bringIntoView(...invalid);
    this.lastInvalid = String(invalid);
  }
}

define("sum-step-grid", GridView);

export const grid = (model: GridModel): unknown => html`<sum-step-grid .model=${model}></sum-step-grid>`;
