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

function conceal(math: Element, hidden: ReadonlySet<string>): void {
  for (const number of math.querySelectorAll("[data-id], [data-ref]")) {
    if (!hidden.has(number.getAttribute("data-id") ?? number.getAttribute("data-ref")!)) continue;
    const blank = document.createElementNS(namespace, "mtext");
    blank.textContent = "?";
    blank.classList.add("concealed");
    number.replaceWith(blank);
  }
}

const breaksBefore = /^[+−=≈∼]$/;

/** Browsers do not break a line of MathML, so it is cut into several, before each outermost sign. */
function pieces(math: Element): Element[] {
  let line = math;
  while (line.children.length === 1 && line.children[0].localName === "mrow") line = line.children[0];
  const all = [document.createElementNS(namespace, "math")];
  let depth = 0;
  for (const term of [...line.children]) {
    const sign = term.localName === "mo" ? term.textContent : "";
    const previous = all.at(-1)!.lastElementChild;
    if (/^[([{]$/.test(sign)) depth++;
    if (/^[)\]}]$/.test(sign)) depth--;
    const follows = previous?.localName === "mo" ? previous.textContent : "";
    if (!depth && previous && (follows === "," || (breaksBefore.test(sign) && !breaksBefore.test(follows)))) {
      if (sign) term.setAttribute("form", "infix");
      all.push(document.createElementNS(namespace, "math"));
      // An operator keeps the space on its left only if something stands there.
      all.at(-1)!.append(document.createElementNS(namespace, "mspace"));
    }
    all.at(-1)!.append(term);
  }
  return all;
}

/** MathML that can wrap, with a question mark for each number in `hidden`. */
export function math(mathml: string, hidden?: ReadonlySet<string>): unknown {
  return guard([mathml, hidden], () => {
    const parsed = parse(mathml);
    if (hidden) conceal(parsed, hidden);
    return pieces(parsed);
  });
}
