// Work that an example, a link or a file has taken the place of. Undo brings it back too, but not after a reload.
import { html, nothing } from "lit";
import { split } from "../engine/bulk.ts";
import { examples } from "../examples/index.ts";
import { loadWork, saveWork } from "../storage/autosave.ts";
import { analysisTitles } from "../views/inputs/heading.ts";
import { emptyWorkspace, exampleWorkspace } from "../workspace/commands.ts";
import { isSame } from "../workspace/derive.ts";
import { cohortName, settingsOf, usesCohorts, type Workspace } from "../workspace/model.ts";

export interface Earlier {
  workspace: Workspace;
  /** When it was set aside. */
  time: number;
}

const key = "earlier";
const mostKept = 8;

const dataOf = ({ cohorts, people, settings: { combine } }: Workspace): unknown[] => [
  cohorts,
  people,
  [combine?.z, combine?.p, combine?.correlation],
];

/** Whether it holds any data that are not an example's. */
function holdsOwnData(workspace: Workspace): boolean {
  const builtIn = [emptyWorkspace("fit"), ...Object.keys(examples).map(exampleWorkspace)].map(dataOf);
  return dataOf(workspace).some((data, part) => !builtIn.some((other) => isSame(data, other[part])));
}

/** Newest first. */
export const loadEarlier = async (): Promise<Earlier[]> => ((await loadWork(key)) ?? []) as Earlier[];

/** Gives the new list. */
export async function setAside(workspace: Workspace): Promise<Earlier[]> {
  const before = await loadEarlier();
  if (!holdsOwnData(workspace)) return before;
  const { outline } = split(workspace);
  const others = before.filter((entry) => !isSame(split(entry.workspace).outline, outline));
  // Examples that were only played with go first, so that they never crowd out pasted data.
  const spare = others.findLastIndex((entry) => entry.workspace.isExample);
  const kept = others.length < mostKept ? others : others.toSpliced(spare, 1);
  const list = [{ workspace, time: Date.now() }, ...kept];
  await saveWork(key, list);
  return list;
}

export const forgetEarlier = (): Promise<Earlier[]> => saveWork(key, []).then(() => []);

function nameOf(workspace: Workspace): string {
  const { analysis, cohorts } = workspace;
  const names = usesCohorts(analysis) ? `: ${cohorts.map(cohortName).join(", ")}` : "";
  return String(settingsOf(workspace).title || analysisTitles[analysis][0] + names);
}

export function earlierItems(list: Earlier[], open: (workspace: Workspace) => void, forget: () => void): unknown {
  if (!list.length) return nothing;
  const when = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });
  return html`<div class="earlier" role="group" aria-label="Earlier work">
    <span class="eyebrow">Earlier work</span>
    ${list.map(
      ({ workspace, time }) =>
        html`<button @click=${() => open(workspace)}>
          <span>${nameOf(workspace)}</span> <span class="hint">${when.format(time)}</span>
        </button>`,
    )}
    <button @click=${forget}>Forget these</button>
  </div>`;
}
