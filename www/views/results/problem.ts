// Reading the few parts of a problem that the answer side needs.
import { split } from "../../engine/bulk.ts";
import type { ShownProblem } from "./command.ts";

export function field(problem: ShownProblem, key: string): unknown {
  return (problem as unknown as Record<string, unknown>)[key];
}

export function cohortsOf(problem: ShownProblem): Record<string, unknown>[] {
  return [field(problem, "cohorts") ?? field(problem, "cohort") ?? []].flat() as Record<string, unknown>[];
}

/** Text that is equal for equal data. A `Bulk` counts by its id, so this is short. */
export function fingerprint(data: unknown): string {
  return JSON.stringify(split(data).outline);
}
