// Puts Rust's MathML on the page. It arrives escaped, and is the only markup that is not a Lit template.
import { guard } from "lit/directives/guard.js";

const namespace = "http://www.w3.org/1998/Math/MathML";

function parse(mathml: string): Element {
  const template = document.createElement("template");
  template.innerHTML = mathml;
  return template.content.firstElementChild ?? document.createElementNS(namespace, "math");
}

/** The ids that carry `attribute` in some MathML, in order. */
export function idsIn(mathml: string | undefined, attribute: "data-id" | "data-ref"): string[] {
  return [...parse(mathml ?? "").querySelectorAll(`[${attribute}]`)].map((number) => number.getAttribute(attribute)!);
}

/** The id of the number that is all of this MathML, if there is one. */
export function soleReference(mathml = ""): string | undefined {
  return parse(mathml).querySelector(":scope > [data-ref]:only-child")?.getAttribute("data-ref") ?? undefined;
}

function conceal(math: Element, hidden: ReadonlySet<string>): void {
  for (const number of math.querySelectorAll("[data-id], [data-ref]")) {
    if (!hidden.has(number.getAttribute("data-id") ?? number.getAttribute("data-ref")!)) continue;
    const blank = document.createElementNS(namespace, "mtext");
    blank.textContent = "?";
    blank.classList.add("concealed");
    number.replaceWith(blank);
  }
}

const isSign = (term: Element): boolean => term.localName === "mo" && /^[+−=≈∼]$/.test(term.textContent);

const isComma = (term: Element): boolean => term.localName === "mo" && term.textContent === ",";

/** A vector written on one line, (a, b, c)ᵀ, is one box. This opens it up, so that it can break at its commas. */
function unpackVector(math: Element): void {
  const fenced = math.querySelector(":scope > msup:only-child > mrow:first-child");
  const [open, list, close] = fenced?.children ?? [];
  if (!fenced || !close || ![...list.children].some(isComma)) return;
  const power = fenced.parentElement!;
  fenced.replaceWith(close);
  math.replaceChildren(open, ...list.children, power);
}

/** About how many ems wide a term is set. */
function breadth(term: Element): number {
  if (term.localName === "mtable") {
    const rows = [...term.children].map((row) => [...row.children].map(breadth));
    return rows[0].reduce((sum, _, column) => sum + Math.max(...rows.map((row) => row[column])) + 0.85, 0);
  }
  const parts = [...term.children].map(breadth);
  if (!parts.length) return term.textContent.length * 0.49 + (term.localName === "mo" ? 0.5 : 0);
  return term.localName === "mfrac" ? Math.max(...parts) : parts.reduce((sum, part) => sum + part);
}

/** Browsers do not break a line of MathML, so it is cut into several: before each outermost sign, and after a comma. */
function pieces(terms: Element[]): Element[] {
  const all: MathMLElement[] = [];
  for (const [index, term] of terms.entries()) {
    const previous = terms[index - 1];
    const isInfix = previous && isSign(term) && !isSign(previous) && !term.hasAttribute("form");
    if (isInfix) term.setAttribute("form", "infix");
    if (!previous || isInfix || isComma(previous)) all.push(document.createElementNS(namespace, "math"));
    all.at(-1)!.append(term);
  }
  // The style sheet shrinks a line whose widest piece would not fit.
  const widest = Math.max(...all.map(breadth));
  if (widest > 8) for (const piece of all) piece.style.setProperty("--breadth", String(widest));
  return all;
}

/** Formulas that stand side by side part from each other before any of them breaks. */
function formulas(math: Element): Element[] {
  const all: Element[][] = [[]];
  for (const term of math.children) {
    if (term.localName === "mspace") all.push([]);
    else all.at(-1)!.push(term);
  }
  if (all.length === 1) return pieces(all[0]);
  return all.map((terms) => {
    const formula = Object.assign(document.createElement("span"), { className: "one-formula" });
    formula.append(...pieces(terms));
    return formula;
  });
}

/** MathML that can wrap, with a question mark for each number in `hidden`. */
export function math(mathml: string, hidden?: ReadonlySet<string>): unknown {
  return guard([mathml, hidden], () => {
    const parsed = parse(mathml);
    if (hidden) conceal(parsed, hidden);
    unpackVector(parsed);
    return formulas(parsed);
  });
}
