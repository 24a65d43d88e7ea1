// Keys, pastes and drops that no one field has taken.
import { takeFiles, takeText } from "./intake.ts";
import type { Session } from "./session.ts";

type FindSession = () => Session | undefined;

const originOf = (event: Event): Element => event.composedPath()[0] as Element;

const isTextField = (element: Element): boolean =>
  element.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])");

export function handleUndoKeys(event: KeyboardEvent, session: Session | undefined): void {
  const key = event.key?.toLowerCase();
  if (!session || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  // Text that is not in the workspace, such as a student's answer, keeps the browser's own undo.
  const origin = originOf(event);
  if (isTextField(origin) && (!origin.closest(".inputs") || origin.closest(".paste-box"))) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) session.redo();
  else session.undo();
}

/** A key that nothing here has used or could use: a clicker's, a chord outside a field, or any on plain text. */
function isForHost(event: KeyboardEvent): boolean {
  const origin = originOf(event);
  if (event.defaultPrevented) return false;
  if (origin.matches(".frame") || (event.key?.startsWith("Page") && !origin.matches("input, textarea, select")))
    return true;
  return (event.ctrlKey || event.metaKey) && !isTextField(origin);
}

export function listenForKeys(element: HTMLElement, findSession: FindSession): void {
  element.addEventListener("keydown", (event) => handleUndoKeys(event, findSession()));
  // A host sees only the element, never the field inside it, and would take typing for its own shortcuts.
  for (const type of ["keydown", "keypress", "keyup"] as const)
    element.addEventListener(type, (event) => isForHost(event) || event.stopPropagation());
}

function cohortUnder(event: Event): number | undefined {
  const index = originOf(event).closest<HTMLElement>("[data-cohort]")?.dataset.cohort;
  return index === undefined ? undefined : Number(index);
}

/** Takes text and files that are pasted or dropped anywhere on `surface`. */
export function listenForData(surface: HTMLElement, findSession: FindSession): void {
  function take(event: Event, data: DataTransfer | null, target?: number): void {
    const session = findSession();
    if (!session || !data || event.defaultPrevented) return;
    const text = data.getData("text/plain");
    const hasFiles = data.files.length > 0 && (!text || event.type === "drop");
    if (!hasFiles && isTextField(originOf(event))) return;
    event.preventDefault();
    if (hasFiles) takeFiles(session, data.files, target);
    else takeText(session, text, target);
  }
  surface.addEventListener("paste", (event) => take(event, event.clipboardData, cohortUnder(event)));
  surface.addEventListener("drop", (event) => take(event, event.dataTransfer, cohortUnder(event)));
  surface.addEventListener("dragover", (event) => {
    if (findSession() && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
