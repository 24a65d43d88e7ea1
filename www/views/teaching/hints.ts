// The hints for a question: its formula, the steps that lead up to it, and last its own numbers put in.
import { idsIn, soleReference } from "../results/math.ts";
import { allRows, keepSteps, quantities } from "../results/steps.ts";
import type { Row, Section, Step } from "../../generated/types.ts";

/** The rows that `target` is worked from, short of those that other questions ask for. */
function leadingTo(target: Row, rowOf: Map<string, Row>, asked: ReadonlySet<string>): Set<Row> {
  const needed = new Set([target]);
  for (const row of needed) {
    for (const id of idsIn(row.working, "data-ref")) {
      const source = rowOf.get(id);
      if (source && !asked.has(id)) needed.add(source);
    }
  }
  return needed;
}

/** The id under which the steps show a path of the result. A lone cohort's log likelihood is also the total. */
export function shownAs(path: string, sections: Section[]): string {
  const ids = allRows(sections)
    .flatMap(quantities)
    .map(({ id }) => id);
  return ids.includes(path) ? path : (ids.find((id) => id === `cohorts[0].${path}`) ?? path);
}

/** These ids, and those of numbers that would give one away by being the same, or the same before rounding. */
export function withTwins(ids: string[], sections: Section[]): Set<string> {
  const all = new Set(ids);
  for (const row of allRows(sections).reverse()) {
    const source = all.has(row.id) && soleReference(row.working);
    if (source && !source.startsWith("input.")) all.add(source);
  }
  return all;
}

/** For each hint in turn, all the steps that are shown once it has been taken. */
export function hintsFor(path: string, sections: Section[], asked: ReadonlySet<string>): Step[][] {
  const rowOf = new Map(allRows(sections).flatMap((row) => quantities(row).map(({ id }) => [id, row] as const)));
  const target = rowOf.get(path);
  if (!target) return [];
  const needed = leadingTo(target, rowOf, asked);
  const steps = keepSteps(sections, ({ rows }) => rows.some((row) => needed.has(row))).flatMap(
    ({ steps, title, cohort }) =>
      steps.map((step) => ({
        ...step,
        title: cohort === undefined ? step.title : `${step.title} (${title})`,
        rows: step.rows.filter((row) => needed.has(row)),
      })),
  );
  const own = steps.find(({ rows }) => rows.includes(target))!;
  const earlier = steps.filter((step) => step !== own);
  const bare = { ...own, rows: [] };
  return [[bare], ...earlier.map((_, index) => [...earlier.slice(0, index + 1), bare]), [...earlier, own]];
}
