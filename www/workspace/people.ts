// Changes to the table of individuals.
import { filled } from "./cells.ts";
import type { Cell, Change, Measure } from "./model.ts";

export const peopleCount = (people: Measure[]): number => Math.max(0, ...people.map(({ values }) => values.length));

/** Counts of an allele, not all the same. */
export const areGenotypes = (values: Cell[]): boolean =>
  values.length > 3 && values.every((value) => value === 0 || value === 1 || value === 2) && new Set(values).size > 1;

export const namesCovariate = (name: string): boolean => /^(age|sex|pc\d+|ancestry|group( \d+)?)$/i.test(name);

const isDosage = (value: Cell): boolean => Number(value) >= 0 && Number(value) <= 2;

/** The trait is the column named like one, or else the last that is no count of alleles, or else the last. */
export function measuresOf(rows: Cell[][], names: string[] = []): Measure[] {
  const measures = filled(rows[0]?.length ?? 0, (column): Measure => {
    const [name, values] = [names[column] ?? "", rows.map((row) => row[column])];
    return { name, values, role: /^f?i?id$/i.test(name) ? "ignored" : namesCovariate(name) ? "covariate" : "variant" };
  });
  const others = measures.filter(({ role }) => role === "variant");
  const trait =
    others.find(({ name }) => /^(y|trait|pheno(type)?|outcome|disease|status)$/i.test(name)) ??
    others.findLast(({ values }) => !areGenotypes(values)) ??
    others.at(-1);
  for (const measure of others) {
    measure.role = measure === trait ? "trait" : measure.values.every(isDosage) ? "variant" : "covariate";
  }
  return measures;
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
