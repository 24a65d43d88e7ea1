// How a cohort of the workspace is referred to in the problem, in faults and in steps.
import { changeCohort, setLd, variantName } from "../../workspace/cohorts.ts";
import { cohortName, inputOf, type Workspace } from "../../workspace/model.ts";
import type { SquareField } from "./square.ts";

const isAlone = (workspace: Workspace): boolean => inputOf(workspace.analysis) === "cohort";

export const cohortField = (workspace: Workspace, index: number): string =>
  isAlone(workspace) ? "cohort" : `cohorts[${index}]`;

export const cohortId = (workspace: Workspace, index: number): string =>
  `input.cohorts[${isAlone(workspace) ? 0 : index}]`;

export function ldField(workspace: Workspace, index: number): SquareField {
  const cohort = workspace.cohorts[index];
  return {
    label: `LD of ${cohortName(cohort, index)}`,
    field: `${cohortField(workspace, index)}.ld`,
    id: `${cohortId(workspace, index)}.ld`,
    name: (row) => (cohort.table === undefined ? variantName(cohort, row) : String(row + 1)),
    read: ({ cohorts }) => cohorts[index]?.ld,
    write: (ld) => changeCohort(index, { ld }),
    replace: (ld) => setLd(index, ld),
  };
}
