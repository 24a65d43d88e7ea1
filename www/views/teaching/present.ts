// For a projector: the steps come one at a time, by arrow key or clicker.
import { html, nothing, type ReactiveController, type TemplateResult } from "lit";
import type { Answer } from "../results/answer.ts";
import { focusChoice, choosesPicture } from "../results/choices.ts";
import { isApproximate } from "../results/follow-ups.ts";
import type { Part } from "../results/part.ts";
import { keepSteps } from "../results/steps.ts";
import { tables } from "../results/table.ts";
import type { ReportTable, Section } from "../../generated/types.ts";
import { liveSteps } from "../results/working.ts";

const clicks: Record<string, number> = { PageDown: 1, PageUp: -1 };
const arrows: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: Infinity,
  Home: -Infinity,
};

/** A table without the columns that the picture or the steps also give, so that it can be set in large type. */
function brief(table: ReportTable): ReportTable {
  const isKept = (_: unknown, column: number): boolean => !/^(t|Note|95% interval)$/.test(table.columns[column]?.label);
  const rows = table.rows.map((row) => ({ ...row, cells: row.cells.filter(isKept) }));
  return { ...table, columns: table.columns.filter(isKept), rows };
}

export class Presenting implements ReactiveController {
  private revealed = 0;
  private total = 0;
  private listening?: AbortController;

  constructor(private readonly host: Part & { mode: string }) {
    host.addController(this);
  }

  hostConnected(): void {
    this.listening = new AbortController();
    // On the whole calculator, so that the clicker still works after a slider has been moved.
    this.host.getRootNode().addEventListener("keydown", (event) => this.press(event as KeyboardEvent), {
      capture: true,
      signal: this.listening.signal,
    });
  }

  hostDisconnected(): void {
    this.listening?.abort();
  }

  /** An element that starts in this mode must not take the focus from its page. */
  begin(takesFocus: boolean): void {
    this.revealed = 0;
    if (!takesFocus) return;
    void this.host.updateComplete.then(() => {
      this.host.querySelector<HTMLElement>(".presenter .primary")?.focus({ preventScroll: true });
      this.host.querySelector(".overview")?.scrollIntoView({ block: "nearest" });
    });
  }

  private press(event: KeyboardEvent): void {
    if (this.host.mode !== "present" || event.altKey || event.ctrlKey || event.metaKey) return;
    const ownsArrows = (event.target as Element).matches("input, select, textarea, [role=slider]");
    const stride = clicks[event.key] ?? (ownsArrows ? undefined : arrows[event.key]);
    if (event.key === "Escape" && !(event.target as Element).closest("select, .menu[open]")) this.leave();
    if (!stride) return;
    event.preventDefault();
    this.reveal(stride);
  }

  private reveal(stride: number): void {
    this.revealed = Math.max(0, Math.min(this.total, this.revealed + stride));
    this.host.requestUpdate();
    void this.host.updateComplete.then(() => {
      const latest = [...this.host.querySelectorAll(".worked-step")].at(-1) ?? this.host.querySelector(".headline");
      latest?.scrollIntoView({ block: "nearest" });
      // Going back may have removed what had the focus.
      if (!this.calculator.matches(":focus-within"))
        this.host.querySelector<HTMLElement>(".presenter .primary")?.focus();
    });
  }

  private get calculator(): Element {
    return (this.host.getRootNode() as ShadowRoot).host;
  }

  private leave(): void {
    if (this.calculator.matches(":fullscreen")) void document.exitFullscreen();
    this.host.send({ kind: "mode", mode: "read" });
    // The buttons of the modes are back by the next frame.
    requestAnimationFrame(() => this.host.querySelector<HTMLElement>(".result-tools button")?.focus());
  }

  private toggleFullScreen(): void {
    void (this.calculator.matches(":fullscreen") ? document.exitFullscreen() : this.calculator.requestFullscreen());
  }

  render(answer: Answer, all: Section[]): TemplateResult {
    const steps = all.flatMap(({ steps }) => steps);
    this.total = steps.length;
    const shown = steps.slice(0, this.revealed);
    return html`${tables(answer, (table) => !table.folded && !isApproximate(table), answer.report.tables.map(brief))}
      ${choosesPicture(answer) ? nothing : focusChoice(answer)}
      ${liveSteps(
        answer,
        keepSteps(all, (step) => shown.includes(step)),
      )}
      ${shown.length ? nothing : html`<p class="lead-in">Press → or your clicker for the first step.</p>`}
      <div class="presenter toolbar">
        <button aria-disabled=${!shown.length} @click=${() => this.reveal(-1)}>Back</button>
        <button class="primary" aria-disabled=${shown.length === steps.length} @click=${() => this.reveal(1)}>
          Next step
        </button>
        <span class="hint" role="status">
          Step ${shown.length} of ${steps.length}<span class="visually-hidden"> ${shown.at(-1)?.title}</span>
        </span>
        ${
          document.fullscreenEnabled
            ? html`<button class="quiet" @click=${() => this.toggleFullScreen()}>Full screen</button>`
            : nothing
        }
        <button class="quiet" @click=${() => this.leave()}>Stop</button>
      </div>`;
  }
}
