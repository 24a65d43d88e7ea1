// How R and Python write data. Whatever a user named is escaped here, and nowhere else.

export type Language = "r" | "python";

export type Value =
  | number
  | string
  | boolean
  | null
  | { numbers: (number | null)[] }
  | { texts: string[] }
  /** Counted from 0. */
  | { places: number[] }
  /** Column after column. */
  | { matrix: number[]; rows: number }
  | { records: Record<string, Value>[] };

export interface Syntax {
  extension: string;
  assign: string;
  /** What stands before the data, given the code that follows them. */
  opening: (code: string) => string;
  constants: { null: string; true: string; false: string; missing: string };
  numbers: (items: string) => string;
  repeated: (item: string, count: number) => string;
  list: (items: string) => string;
  firstPlace: number;
  matrix: (rows: string[]) => string;
  record: (fields: [string, string][]) => string;
  records: (items: string[]) => string;
  lookup: (entries: [string, string][]) => string;
}

const width = 100;

/** Characters that would end a line, or hide or reorder the text around them. */
const unsafe = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

const indented = (items: string[]): string => `\n${items.join(",\n")}`.replaceAll("\n", "\n  ") + "\n";

/** Items between commas, on as many lines as they need. */
function wrapped(items: string[]): string {
  const lines = [""];
  for (const item of items) {
    if (lines.at(-1) && lines.at(-1)!.length + item.length > width) lines.push("");
    lines[lines.length - 1] += lines.at(-1) ? `, ${item}` : item;
  }
  return lines.length > 1 ? indented(lines) : lines[0];
}

const r: Syntax = {
  extension: "R",
  assign: "<-",
  opening: () => "# It needs only base R.\n",
  constants: { null: "NULL", true: "TRUE", false: "FALSE", missing: "NA" },
  numbers: (items) => `c(${items})`,
  repeated: (item, count) => `rep(${item}, ${count})`,
  list: (items) => `c(${items})`,
  firstPlace: 1,
  matrix: (rows) => `rbind(${indented(rows.map((row) => `c(${row})`))})`,
  record: (fields) => `list(${indented(fields.map(([name, value]) => `${name} = ${value}`))})`,
  records: (items) => `list(${indented(items)})`,
  lookup: (entries) => r.record(entries),
};

const python: Syntax = {
  extension: "py",
  assign: "=",
  opening(code) {
    const modules = ["integrate", "interpolate", "linalg", "optimize", "special", "stats"].filter((name) =>
      new RegExp(`(?<![.\\w])${name}\\.\\w`).test(code),
    );
    const imports = [
      "from itertools import chain, repeat, zip_longest",
      "from types import SimpleNamespace as Record",
      "",
      "import numpy as np",
      ...(modules.length ? [`from scipy import ${modules.join(", ")}`] : []),
    ];
    return `\n${imports.join("\n")}\n`;
  },
  constants: { null: "None", true: "True", false: "False", missing: "np.nan" },
  numbers: (items) => `np.array([${items}], float)`,
  repeated: (item, count) => `np.full(${count}, ${item}, float)`,
  list: (items) => `[${items}]`,
  firstPlace: 0,
  matrix: (rows) => python.numbers(indented(rows.map(python.list))),
  record: (fields) => `Record(${indented(fields.map(([name, value]) => `${name}=${value}`))})`,
  records: (items) => `[${indented(items)}]`,
  lookup: (entries) => `{${indented(entries.map(([name, value]) => `${name}: ${value}`))}}`,
};

export const syntaxes: Record<Language, Syntax> = { r, python };

/** A string in either language. R has no way to hold a null character, or half of a surrogate pair. */
export function quoted(text: string): string {
  const escape = (character: string): string =>
    `\\U${(/[\0\p{Cs}]/u.test(character) ? 0xfffd : character.codePointAt(0)!).toString(16).padStart(8, "0")}`;
  return `"${text.replace(/["\\]/g, "\\$&").replace(unsafe, escape)}"`;
}

/** Text as lines of comment, in either language. */
export function comment(text: string): string {
  const lines = text.replace(unsafe, " ").match(/\S.{0,110}(?=\s|$)|\S+/gu) ?? [];
  return lines.map((line) => `# ${line}\n`).join("");
}

export function literal(value: Value, syntax: Syntax): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "number") return String(value);
  if (typeof value === "boolean" || value === null) return syntax.constants[`${value}`];
  if ("texts" in value) return syntax.list(wrapped(value.texts.map(quoted)));
  if ("places" in value) return syntax.list(wrapped(value.places.map((place) => String(place + syntax.firstPlace))));
  if ("numbers" in value) {
    const items = value.numbers.map((number) => String(number ?? syntax.constants.missing));
    const isRepeated = items.length > 2 && items.every((item) => item === items[0]);
    return isRepeated ? syntax.repeated(items[0], items.length) : syntax.numbers(wrapped(items));
  }
  if ("matrix" in value) {
    const rows = Array.from({ length: value.rows }, (): string[] => []);
    value.matrix.forEach((entry, index) => rows[index % value.rows].push(String(entry)));
    return syntax.matrix(rows.map(wrapped));
  }
  const fields = (record: Record<string, Value>): [string, string][] =>
    Object.entries(record).map(([name, field]) => [name, literal(field, syntax)]);
  return syntax.records(value.records.map((record) => syntax.record(fields(record))));
}
