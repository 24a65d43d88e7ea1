// Changes to the table of individuals.
import { filled } from "./cells.ts";
import type { Cell, Change, Measure } from "./model.ts";

export const peopleCount = (people: Measure[]): number => Math.max(0, ...people.map(({ values }) => values.length));

/** The trait is the column named like one, or else the last. */
export function measuresOf(rows: Cell[][], names: string[] = []): Measure[] {
  const width = rows[0]?.length ?? 0;
  const named = names.findIndex((name) => /^(y|trait|pheno(type)?|outcome|disease|status)$/i.test(name));
  const trait = named < 0 ? width - 1 : named;
  return filled(width, (column) => {
    const name = names[column] ?? "";
    const role = column === trait ? "trait" : /^(f?i?id|pat|mat)$/i.test(name) ? "ignored" : undefined;
    const values = rows.map((row) => row[column]);
    return { name, values, role: role ?? (/^(age|sex|pc\d+|ancestry|group)$/i.test(name) ? "covariate" : "variant") };
  });
}

/** Replaces the individuals, and with them all that was said about them except how they are analysed. */
export const setPeople =
  (people: Measure[]): Change =>
  (workspace) => {
    const { summarize, regress } = workspace.settings;
    const kept = { summarize: { standardize: summarize?.standardize }, regress: { family: regress?.family } };
    return { ...workspace, people, settings: { ...workspace.settings, ...kept } };
  };

export const changePeople =
  (change: (people: Measure[]) => Measure[]): Change =>
  (workspace) => ({ ...workspace, people: change(workspace.people) });

/** There is one trait, so choosing another sets the first aside. */
export const changeMeasure = (index: number, change: Partial<Measure>): Change =>
  changePeople((people) =>
    people.map((measure, at) => {
      if (at === index) return { ...measure, ...change };
      return change.role === "trait" && measure.role === "trait" ? { ...measure, role: "ignored" } : measure;
    }),
  );

/** Writes a block with its corner at (top, left), adding people as needed. */
export const writePeople = (top: number, left: number, block: Cell[][]): Change =>
  changePeople((people) => {
    const count = Math.max(peopleCount(people), top + block.length);
    return people.map((measure, column) => ({
      ...measure,
      values: filled(count, (row) => block[row - top]?.[column - left] ?? measure.values[row] ?? ""),
    }));
  });
