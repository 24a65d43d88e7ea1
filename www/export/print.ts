import { html, render, type TemplateResult } from "lit";
import type { Answer } from "../views/results/answer.ts";
import { headline, remarks } from "../views/results/headline.ts";
import { sizeInWords } from "../views/results/large.ts";
import { notice } from "../views/results/notes.ts";
import { captioned } from "../views/results/picture.ts";
import { field } from "../views/results/problem.ts";
import { sections } from "../views/results/steps.ts";
import { bookTable } from "../views/results/table.ts";
import { givens } from "../views/teaching/givens.ts";
import { sideBySide } from "../views/teaching/what-if.ts";
import pageStyles from "./print.css?inline";

const onlyThePages = `
  @media screen { .sumstep-pages { position: fixed; left: -200vw; visibility: hidden } }
  @page { margin: 18mm 15mm }
  @media print {
    body > :not(.sumstep-pages) { display: none !important }
    html, body { background: white !important; color-scheme: light !important }
  }`;

function styleSheet(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

let tidy: (() => void) | undefined;

/** Prints `content` alone, in the styles of the calculator that holds `source`, whatever page that stands in. */
export async function printPages(source: Element, content: TemplateResult): Promise<void> {
  tidy?.();
  const pages = Object.assign(document.createElement("div"), { className: "sumstep-pages" });
  const root = pages.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [...(source.getRootNode() as ShadowRoot).adoptedStyleSheets, styleSheet(pageStyles)];
  const rules = styleSheet(onlyThePages);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, rules];
  document.body.append(pages);
  render(html`<div class="printed">${content}</div>`, root);

  tidy = () => {
    pages.remove();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== rules);
  };
  addEventListener("afterprint", tidy, { once: true });
  await new Promise(requestAnimationFrame);
  print();
}

const mostRows = 200;

/** The whole answer, with the warnings of its LD check and nothing to click. */
export function printedAnswer(answer: Answer, warnings: string[]): TemplateResult {
  const { problem, report } = answer;
  return html`<h1>${problem.title || "Worked steps"}</h1>
    <p>${field(problem, "description")}</p>
    ${givens(problem)} ${headline(report.headline)} ${remarks(report.remarks)}
    ${warnings.map((message) => notice(message, true))} ${report.notes.map(({ message }) => notice(message, false))}
    ${report.figure && captioned(report.figure)}
    ${report.tables
      .filter(({ folded }) => !folded)
      .map(
        (table) =>
          html`<h3 class="table-title">${table.title}</h3>
            ${bookTable(table, table.rows.slice(0, mostRows))}
            <p class="hint">
              ${table.rows.length > mostRows ? `The first ${mostRows} of ${table.rows.length} rows.` : ""}
              ${table.caption}
            </p>`,
      )}
    <h2 class="printed-steps">Step by step</h2>
    ${report.whatIf ? sideBySide(answer, report.sections, report.whatIf) : sections(report.sections, { large: sizeInWords })} `;
}
