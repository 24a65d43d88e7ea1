// A script that recomputes a result from the data as aligned, and prints its values beside Sumstep's.
import { SumstepError } from "../engine/error.ts";
import type { Aligned, Problem } from "../engine/functions.ts";
import { comment, type Language, literal, quoted, syntaxes, type Value } from "./languages.ts";
import { planScript } from "./plan.ts";
import { assemble } from "./template.ts";

/** The numbers at a path in a result. A name after a list is looked up in each of its items. */
function numbersAt(value: unknown, path: string[]): (number | null)[] {
  if (!path.length) return [value].flat() as (number | null)[];
  const [key, ...rest] = path;
  if (Array.isArray(value) && !(key in value)) return value.flatMap((item) => numbersAt(item, path));
  return numbersAt((value as Record<string, unknown>)[key], rest);
}

/** Leaves out the fields of records that the code does not read. */
function trimmed(value: Value, code: string): Value {
  if (typeof value !== "object" || value === null || !("records" in value)) return value;
  const isRead = ([name]: [string, Value]): boolean => name === "name" || new RegExp(`[$.]${name}\\b`).test(code);
  return { records: value.records.map((record) => Object.fromEntries(Object.entries(record).filter(isRead))) };
}

export function writeScript(problem: Problem, aligned: Aligned, language: Language): string {
  if (!Object.hasOwn(syntaxes, language)) {
    throw new SumstepError({ field: "language", message: 'A script needs its language. Give "r" or "python".' });
  }
  const [syntax, result] = [syntaxes[language], aligned[1]];
  const { templates, data, conditions } = planScript(problem, aligned);
  const holds = (name: string): boolean => conditions[name] ?? (data[name] !== undefined || name in result);
  const code = assemble(["compare", ...templates], syntax.extension, holds);

  const statements = code.replace(/#.*|"""[^]*?"""/g, "");
  const variables = Object.entries(data).flatMap(([name, value]) =>
    value !== undefined && new RegExp(`\\b${name}\\b`).test(statements)
      ? [`${name} ${syntax.assign} ${literal(trimmed(value, statements), syntax)}\n`]
      : [],
  );
  const expected = [...code.matchAll(/compare\w*\("(.+?)"/g)].map(([, path]): [string, string] => [
    quoted(path),
    literal({ numbers: numbersAt(result, path.split(".")) }, syntax),
  ]);
  const remarks = [
    ...(problem.title ? [problem.title] : []),
    ...("notes" in result ? result.notes.map(({ message }) => `Sumstep notes: ${message}`) : []),
    ...(/"log10P":\[?[^"]*-(?:[3-9]\d\d|\d{4,})\b/.test(JSON.stringify(result))
      ? ["A p-value below about 1e-300 is out of this script's reach. Compare the statistic behind it."]
      : []),
  ];
  // Python takes an encoding from a comment in the first two lines, so no user's text stands there.
  return [
    comment(`Recomputes Sumstep's ${problem.analysis}, and prints each value beside Sumstep's own.`),
    "#\n",
    ...remarks.map(comment),
    syntax.opening(code),
    "\n# The data, as Sumstep read and aligned them.\n",
    ...variables,
    "\n# Sumstep's results, which are only printed.\n",
    `sumstep ${syntax.assign} ${syntax.lookup(expected)}\n\n`,
    `${code.trimEnd()}\n`,
  ].join("");
}
