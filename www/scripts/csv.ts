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
  // By place, and apart from the other rows, since a term may be called "intercept" or "skat".
  const variants = names.map((): Fields => ({}));
  const others = new Map<string, Fields>();
  const columns = new Set<string>();

  function put(row: Fields, column: string, value: unknown): Fields {
    columns.add(column);
    return Object.assign(row, { [column]: value });
  }

  function visit(value: unknown, holder: string, key: string): void {
    const path = holder && key ? `${holder}.${key}` : holder || key;
    if (typeof value !== "object" || value === null) {
      others.set(holder, put(others.get(holder) ?? {}, key || "value", value));
    } else if (!Array.isArray(value)) {
      for (const [name, field] of Object.entries(value)) visit(field, path, name);
    } else if (key !== "eigenvalues" && value.every((item) => item === null || typeof item === "number")) {
      value.forEach((item, j) =>
        put(variants[holder === "joint" && selected ? names.indexOf(selected[j]) : j], path, item),
      );
    } else if (key !== "variants" && key !== "names") {
      value.forEach((item, j) => visit(item, `${path}[${j}]`, ""));
    }
  }

  visit(result, "", "");
  const line = (name: string, fields: Fields): unknown[] => [name, ...Array.from(columns, (column) => fields[column])];
  const rows = [
    ...variants.flatMap((fields, j) => (Object.keys(fields).length ? [line(names[j], fields)] : [])),
    ...Array.from(others, ([holder, fields]) => line(holder || "result", fields)),
  ];
  return [["name", ...columns], ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
}
