// Pointing at a number, or moving to its line with the keyboard, lights up the numbers that it came from.
import type { ReactiveController, ReactiveElement } from "lit";

function within(root: ParentNode | null | undefined, selector: string): Element[] {
  return [...(root?.querySelectorAll(selector) ?? [])];
}

const moves: Record<string, (at: number, count: number) => number> = {
  ArrowDown: (at) => at + 1,
  ArrowRight: (at) => at + 1,
  ArrowUp: (at) => at - 1,
  ArrowLeft: (at) => at - 1,
  Home: () => 0,
  End: (_, count) => count - 1,
};

export class Lighting implements ReactiveController {
  private lit: Element[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: ReactiveElement & { mode: string }) {
    host.addController(this);
    new ResizeObserver(() => this.markStopsSoon()).observe(host);
    host.addEventListener("pointerover", ({ target }) =>
      this.light((target as Element).closest("[data-id], [data-ref]")),
    );
    host.addEventListener("focusin", ({ target }) => this.enter(target as HTMLElement));
    host.addEventListener("keydown", (event) => this.walk(event));
    for (const type of ["pointerleave", "focusout"]) host.addEventListener(type, () => this.light(null));
  }

  hostUpdated(): void {
    this.markStopsSoon();
  }

  /** The host's children draw steps too, and a slider redraws them every frame, so this waits for a pause. */
  private markStopsSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.markStops(), 100);
  }

  /** Each list of steps is one tab stop. So is a line too wide for the page, which the arrows then scroll. */
  private markStops(): void {
    for (const list of within(this.host, ".worked-sections")) {
      if (!list.querySelector(".equation[tabindex='0']"))
        list.querySelector(".equation")?.setAttribute("tabindex", "0");
    }
    const lines = within(this.host, ".step-formula, .equation-working, .equation-value");
    const wide = new Set(lines.filter((line) => line.scrollWidth > line.clientWidth + 1));
    for (const line of lines) {
      if (wide.has(line)) line.setAttribute("tabindex", "0");
      else line.removeAttribute("tabindex");
    }
  }

  private enter(target: HTMLElement): void {
    if (!target.matches(".equation")) return;
    for (const stop of within(target.closest(".worked-sections"), ".equation[tabindex='0']")) {
      stop.setAttribute("tabindex", "-1");
    }
    target.tabIndex = 0;
    if (target.matches(":focus-visible")) this.light(target.querySelector(".equation-value"));
  }

  private walk(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const move = moves[event.key];
    // While presenting, the arrows reveal steps.
    if (!move || !target.matches(".equation") || this.host.mode === "present" || event.altKey) return;
    event.preventDefault();
    const all = within(target.closest(".worked-sections"), ".equation") as HTMLElement[];
    all[move(all.indexOf(target), all.length)]?.focus();
  }

  private light(number: Element | null): void {
    for (const element of this.lit) element.classList.remove("lit", "pointed");
    this.lit = [];
    const equation = number?.closest(".equation");
    if (!number || !equation) return;

    const terms = number.hasAttribute("data-ref") ? [number] : within(equation, "[data-ref]");
    const ids = new Set(terms.map((term) => term.getAttribute("data-ref")));
    // Two workings side by side use the same ids, and share only the inputs.
    const side = (element: Element): boolean => !!element.closest(".mistaken");
    const sources = within(this.host.getRootNode() as ParentNode, "[data-id]").filter(
      (source) =>
        ids.has(source.getAttribute("data-id")) && (!this.host.contains(source) || side(source) === side(number)),
    );
    for (const element of [...terms, ...sources]) element.classList.add("lit");
    if (!terms.includes(number)) number.classList.add("pointed");
    this.lit = [number, ...terms, ...sources];
  }
}
