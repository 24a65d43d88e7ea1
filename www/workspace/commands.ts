// Changes that come from outside the input fields: the tabs, the examples and the answer side.
import { SumstepError } from "../engine/error.ts";
import { exampleFocus, examples } from "../examples/index.ts";
import type { Command } from "../views/results/command.ts";
import { appendCohort, changeCohort, replaceCohorts, setBeta } from "./cohorts.ts";
import { peopleKeys, toCohort, toWorkspace } from "./load.ts";
import { type Analysis, type Change, changeSettings, type Cohort, inputOf } from "./model.ts";
import { type Measure, merged, settingsOf, type Workspace } from "./model.ts";

export function exampleWorkspace(id: string): Workspace {
  if (!Object.hasOwn(examples, id)) {
    const message = `There is no example “${id}”. The examples are: ${Object.keys(examples).join(", ")}.`;
    throw new SumstepError({ field: "example", message });
  }
  return { ...toWorkspace(examples[id]), isExample: true, focus: exampleFocus[id] };
}

export const examplePeople = (): Measure[] => exampleWorkspace("from-individuals").people;

export function emptyWorkspace(analysis: Analysis): Workspace {
  const blank = (role: Measure["role"]): Measure => ({ name: "", role, values: ["", "", ""] });
  return {
    ...toWorkspace({ version: 1, analysis: "fit", cohorts: [{ estimates: [""], se: [""] }] }),
    analysis,
    people: [blank("variant"), blank("trait")],
    settings: { combine: { z: ["", ""] } },
  };
}

/** Goes to an analysis. If nothing has been entered that it could use, it starts on an example's data. */
export const openAnalysis =
  (analysis: Analysis): Change =>
  (workspace) => {
    const opened = { ...workspace, analysis, focus: undefined };
    const settings = settingsOf(opened);
    const kind = inputOf(analysis);
    if (kind === "scores") {
      const isEmpty = settings.z === undefined && settings.p === undefined;
      return isEmpty ? changeSettings(settingsOf(exampleWorkspace("several-traits")))(opened) : opened;
    }
    if (kind === "people") {
      const isEmpty = !workspace.people.length && !(peopleKeys(analysis)[0] in settings);
      return isEmpty ? { ...opened, people: examplePeople() } : opened;
    }
    if (workspace.cohorts.length) return opened;
    const { cohorts } = exampleWorkspace("linked-variants");
    return { ...opened, cohorts, isExample: true, model: { scale: "standardized" } };
  };

/** Adds names to a cohort's lists. Turning a variant twice turns it back. */
function amended(cohort: Cohort, change: Cohort): Cohort {
  const [turned, again] = [cohort.turn ?? [], change.turn ?? []];
  const turn = [...turned, ...again].filter((name) => turned.includes(name) !== again.includes(name));
  return {
    ...change,
    ...(change.turn && { turn }),
    ...(change.exclude && { exclude: [...new Set([...(cohort.exclude ?? []), ...change.exclude])] }),
    ...(change.rename && { rename: { ...cohort.rename, ...change.rename } }),
  };
}

function toggleGiven(workspace: Workspace, variant: string): Workspace {
  const opened = openAnalysis("jointEffects")(workspace);
  const before = (settingsOf(opened).given ?? []) as string[];
  const given = before.includes(variant) ? before.filter((name) => name !== variant) : [...before, variant];
  return changeSettings({ given: given.length ? given : undefined })(opened);
}

/** The place in the workspace of the cohort that is number `index` in the problem. */
export const cohortPlace = (workspace: Workspace, index: number): number =>
  inputOf(workspace.analysis) === "cohort" ? workspace.chosen : index;

export function applyCommand(workspace: Workspace, command: Exclude<Command, { kind: "view" | "mode" }>): Workspace {
  switch (command.kind) {
    case "beta":
      return setBeta(command.values)(workspace);
    case "z":
      if (workspace.analysis === "combine") return changeSettings({ z: command.values, p: undefined })(workspace);
      // Estimates would override z.
      return changeCohort(cohortPlace(workspace, 0), { z: command.values, estimates: undefined })(workspace);
    case "lambda":
      return changeSettings({ lambda: command.value })(workspace);
    case "given":
      return toggleGiven(workspace, command.variant);
    case "cohort": {
      const change = command.change as Cohort;
      return changeCohort(cohortPlace(workspace, command.index), (cohort) => amended(cohort, change))(workspace);
    }
    case "setting":
      return changeSettings(command.change)(workspace);
    case "load":
      return { ...toWorkspace(command.problem), isExample: true };
    case "sendCohort": {
      const cohort = merged({ name: "From individuals" }, toCohort(command.cohort));
      const isKept = workspace.cohorts.length > 0 && !workspace.isExample;
      const sent = (isKept ? appendCohort : replaceCohorts)(cohort)(workspace);
      return openAnalysis(command.analysis as Analysis)(sent);
    }
  }
}
