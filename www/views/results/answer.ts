import type { Send, ShownProblem } from "./command.ts";
import type { Action, Report, View } from "../../generated/types.ts";

/** What every view of an answer is drawn from. */
export interface Answer {
  /** A prefix for the owners of jobs. */
  owner: string;
  problem: ShownProblem;
  report: Report;
  view: View;
  /** Whether the problem may be changed. The view always may. */
  editable: boolean;
  send: Send;
}

export function changeView({ send }: Answer, change: Partial<View>): void {
  send({ kind: "view", change });
}

export function canAct({ editable }: Answer, action?: Action): action is Action {
  return !!action && (editable || action.kind === "focus");
}

/** Does what a click on a table's row or a plot's point stands for. */
export function act(answer: Answer, action: Action): void {
  if (!canAct(answer, action)) return;
  if (action.kind === "focus") changeView(answer, { focus: action.key });
  else answer.send({ kind: "given", variant: action.key });
}
