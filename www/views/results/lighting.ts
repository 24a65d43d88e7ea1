// Pointing at a number, or moving to its line with the keyboard, lights up the numbers that it came from.
import type { ReactiveController, ReactiveElement } from "lit";

function within(root: ParentNode | null | undefined, selector: string): Element[] {
  return [...(root?.querySelectorAll(selector) ?? [])];
}

/** The numbers put into `value`. Where the working is laid out cell for cell, only those of its own cell. */
function termsOf(value: Element, equation: Element): Element[] {
  const working = equation.querySelector(".equation-working");
  const [cells, workingCells] = [within(equation, ".equation-value mtd"), within(working, "mtd")];
  const isCellForCell = cells.length === workingCells.length && within(working, "mtable").length === 1;
  const own = isCellForCell ? workingCells[cells.indexOf(value.closest("mtd")!)] : undefined;
  return within(own ?? working, "[data-ref]");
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

  constructor(private readonly host: ReactiveElement & { mode: string }) {
    host.addController(this);
    host.addEventListener("pointerover", ({ target }) =>
      this.light((target as Element).closest("[data-id], [data-ref]")),
    );
    host.addEventListener("focusin", ({ target }) => this.enter(target as HTMLElement));
    host.addEventListener("keydown", (event) => this.walk(event));
    for (const type of ["pointerleave", "focusout"]) host.addEventListener(type, () => this.light(null));
  }

  /** Each list of steps is one tab stop. Lists may be drawn by the host's children, so this waits for a frame. */
  hostUpdated(): void {
    requestAnimationFrame(() => {
      for (const list of within(this.host, ".worked-sections")) {
        if (!list.querySelector(".equation[tabindex='0']"))
          list.querySelector(".equation")?.setAttribute("tabindex", "0");
      }
    });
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

    const terms = number.hasAttribute("data-ref") ? [number] : termsOf(number, equation);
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
