// The results that Combine works on.
import { isPacked } from "./cells.ts";
import { type Cell, type Change, changeSettings, settingsOf } from "./model.ts";

export interface Scores {
  values: Cell[];
  names?: string[];
  /** What a header calls the values. */
  key?: string;
}

/** Lines that each hold a name and a value, perhaps under a header. It is undefined for any other text. */
export function namedScores(text: string): Scores | undefined {
  const pattern = /^(\p{L}(?:[^\t,;]*(?=[\t,;])|\S*))[\s,;]+([^\s,]+(?:,\d+)?)$/u;
  const lines = text.trim().split(/\s*[\r\n]\s*/);
  const rows = lines.flatMap((line) => [pattern.exec(line) ?? []].filter((row) => row.length));
  if (rows.length < Math.max(2, lines.length)) return undefined;
  const key = /^[zp]/i.exec(rows[0][2])?.[0].toLowerCase();
  if (key) rows.shift();
  return { names: rows.map((row) => row[1]), values: rows.map((row) => row[2]), key };
}

/** Replaces the results. A correlation that was typed for the old ones goes; one that was pasted stays. */
export const setScores =
  ({ values, names, key }: Scores): Change =>
  (workspace) => {
    const { p, correlation } = settingsOf(workspace);
    const combine = { names, [key ?? (p ? "p" : "z")]: values };
    const replaced = { ...workspace, settings: { ...workspace.settings, combine } };
    return isPacked(correlation) ? changeSettings({ correlation })(replaced) : replaced;
  };
