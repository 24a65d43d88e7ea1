import type { Session } from "../../element/session.ts";
import type { Fault } from "../../engine/error.ts";
import { type Change, changeSettings, type Settings, settingsOf, type Workspace } from "../../workspace/model.ts";

/** What the input views are drawn from. A new one is made for each drawing. */
export class Editor {
  /** Whether a view has taken the fault, to show it at its field. */
  isFaultShown = false;
  readonly workspace: Workspace;
  readonly settings: Settings;

  constructor(
    readonly session: Session,
    readonly readOnly: boolean,
  ) {
    this.workspace = session.workspace;
    this.settings = settingsOf(this.workspace);
  }

  /** The fault, if it lies at or within one of `fields` and no view has taken it yet. */
  takeFault(...fields: string[]): Fault | undefined {
    const { fault } = this.session.solver;
    if (!fault || this.isFaultShown) return undefined;
    const isWithin = (field: string): boolean =>
      fault.field.startsWith(field) && /^($|[.[])/.test(fault.field.slice(field.length));
    this.isFaultShown = fields.some(isWithin);
    return this.isFaultShown ? fault : undefined;
  }

  /** A handler that makes one undoable change. */
  does(change: Change): () => void {
    return () => this.session.edit(change);
  }

  /** Changes top-level keys of the problem. */
  set(change: Settings, key?: string): void {
    this.session.edit(changeSettings(change), key);
  }
}
