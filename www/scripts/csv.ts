// Any result as one table.

type Fields = Record<string, unknown>;

/** The names of a result's variants or terms, which label its rows. */
function rowNames(result: Fields): string[] {
  const cohort = result.cohort as { variants?: string[]; se: number[] } | undefined;
  return (result.variants ??
    result.names ??
    cohort?.variants ??
    cohort?.se.map((_, j) => `v${j + 1}`) ??
    []) as string[];
}

function cell(value: unknown): string {
  if (typeof value !== "string") return String(value ?? "");
  // A spreadsheet would run these as formulas, even between quotes.
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(value) ? `'${value}` : value;
  return /[",;\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * A list by variant becomes a column. Any other value stands under its own key, in a row named for what holds it:
 * `skat`, `cohorts[0]`, or `result` for the whole.
 */
export function resultCsv(result: unknown): string {
  const names = rowNames(result as Fields);
  const selected = (result as Fields).selected as string[] | undefined;
  // Apart, since a variant may be called "skat".
  const [variants, others] = [new Map<string, Fields>(names.map((name) => [name, {}])), new Map<string, Fields>()];
  const columns = new Set<string>();

  function put(rows: Map<string, Fields>, row: string, column: string, value: unknown): void {
    columns.add(column);
    rows.set(row, Object.assign(rows.get(row) ?? {}, { [column]: value }));
  }

  function visit(value: unknown, holder: string, key: string): void {
    const path = holder && key ? `${holder}.${key}` : holder || key;
    if (typeof value !== "object" || value === null) return put(others, holder || "result", key || "value", value);
    if (!Array.isArray(value)) return Object.entries(value).forEach(([name, field]) => visit(field, path, name));
    if (key === "variants" || key === "names") return;
    const isByVariant = key !== "eigenvalues" && value.every((item) => item === null || typeof item === "number");
    const labels = (holder === "joint" && selected) || names;
    value.forEach((item, j) => (isByVariant ? put(variants, labels[j], path, item) : visit(item, `${path}[${j}]`, "")));
  }

  visit(result, "", "");
  const filled = [...variants, ...others].filter(([, fields]) => Object.keys(fields).length);
  const rows = filled.map(([name, fields]) => [name, ...Array.from(columns, (column) => fields[column])]);
  return [["name", ...columns], ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
}
