// A problem's own data, as they were given, for a page that has no input fields.
import { html, nothing, type TemplateResult } from "lit";
import type { ShownProblem } from "../results/command.ts";
import { cohortsOf, field } from "../results/problem.ts";
import { bookTable } from "../results/table.ts";

const columnNames = {
  effectAlleles: "Effect allele",
  otherAlleles: "Other allele",
  positions: "Position",
  frequencies: "Frequency",
  estimates: "Estimate",
  se: "SE",
  z: "z",
  p: "p",
  n: "n",
};

const settingNames = {
  beta: "Candidate β",
  scale: "Scale",
  overlap: "Correlation between the cohorts’ errors",
  weights: "Weights",
  given: "Conditioned on",
  lambda: "λ",
  threshold: "Threshold",
  genotypes: "Genotypes",
  trait: "Trait",
  predictors: "Predictors",
  outcome: "Outcome",
};

const mostRows = 40;
const mostLdColumns = 8;
const mostCharacters = 1200;
const tooLong = "(too long to print)";

function inColumns(rows: unknown[][]): string {
  const cells = rows.map((row) => row.map(inWords));
  const width = Math.max(...cells.flat().map(({ length }) => length));
  return cells.map((row) => row.map((cell) => cell.padStart(width)).join(" ")).join("\n");
}

function inWords(value: unknown): string {
  if (typeof value === "number")
    return String(Number.isInteger(value) ? value : +value.toPrecision(7)).replace("-", "−");
  if (typeof value !== "object" || !value) return String(value ?? "");
  if ("bulk" in value || ArrayBuffer.isView(value)) return tooLong;
  if (Array.isArray(value)) {
    if (value.length > mostRows) return tooLong;
    return value.every(Array.isArray) ? inColumns(value) : `(${value.map(inWords).join(", ")})`;
  }
  return Object.entries(value)
    .map(([key, entry]) => `${key} ${inWords(entry)}`)
    .join(", ");
}

function fact(name: string, value: unknown): unknown {
  if (value === undefined) return nothing;
  const text = inWords(value);
  if (text.length > mostCharacters) return html`<p>${name}: ${tooLong}</p>`;
  return text.includes("\n")
    ? html`<p>${name}:</p>
        <pre>${text}</pre>`
    : html`<p>${name}: ${text}</p>`;
}

function cohort(data: Record<string, unknown>, title: string): TemplateResult {
  const entries = Object.entries(columnNames);
  const listed = entries.filter(([key]) => Array.isArray(data[key]) && data[key].length <= mostRows);
  const lists = listed.map(([key]) => data[key] as unknown[]);
  const names = (lists[0] ?? []).map((_, row) => (data.variants as string[] | undefined)?.[row] || `v${row + 1}`);
  const ld = data.ld ?? data.correlation;
  const isGrid =
    Array.isArray(ld) && ld.length === names.length && ld.length <= mostLdColumns && ld.every(Array.isArray);
  const ldColumns = isGrid && names.length > 1 ? names : [];
  const labels = [...listed.map(([, label]) => label), ...ldColumns.map((name) => `r with ${name}`)];
  const rows = names.map((name, row) => ({
    cells: [
      name,
      ...[...lists.map((list) => list[row]), ...ldColumns.map((_, at) => (ld as unknown[][])[row][at])].map(inWords),
    ],
    marked: false,
  }));
  const columns = [{ label: title, numeric: false }, ...labels.map((label) => ({ label, numeric: true }))];
  return html`${rows.length ? bookTable({ id: "", title: `Data of ${title}`, folded: false, columns, rows }) : nothing}
  ${fact(title, data.table)}
  ${entries.map(([key, label]) => (listed.some(([own]) => own === key) ? nothing : fact(label, data[key])))}
  ${isGrid ? nothing : fact("LD", ld)} ${data.ldN === "own" ? nothing : fact("People in the LD panel", data.ldN)}`;
}

export function givens(problem: ShownProblem): TemplateResult {
  const cohorts = problem.analysis === "combine" ? [{ ...problem, name: "Statistic" }] : cohortsOf(problem);
  return html`<div class="givens">
    ${cohorts.map((data, index) => cohort(data, (data.name as string) || (cohorts.length > 1 ? `Cohort ${index + 1}` : "Variant")))}
    ${Object.entries(settingNames).map(([key, name]) => fact(name, field(problem, key)))}
  </div>`;
}
