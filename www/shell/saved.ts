// The work that is kept in the browser between visits.
import { SumstepError } from "../engine/error.ts";
import { loadWork, saveWork } from "../storage/autosave.ts";
import { analyses, isRecord, type Workspace } from "../workspace/model.ts";

const key = "workspace";

export const save = (workspace: Workspace): Promise<void> => saveWork(key, workspace);

/** It throws if there is work that this version cannot open, which must then not be saved over. */
export async function restore(): Promise<Workspace | undefined> {
  const saved = await loadWork(key);
  if (saved === undefined) return undefined;
  if (isRecord(saved) && saved.version === 1 && analyses.some((name) => name === saved.analysis)) {
    return saved as unknown as Workspace;
  }
  throw new SumstepError({
    field: "version",
    message:
      "This browser holds work from a newer version of Sumstep. It is left as it is, so what you do here will not " +
      "survive a reload. Open the latest version, or save your work as a file.",
  });
}
