// What the answer side asks of the element that holds it. The answer side never changes a problem itself.
import type { CohortInput, Question, View } from "../../generated/types.ts";

export type Mode = "read" | "check" | "practice" | "present";

/** Which parts of an answer are shown. `steps` may list the ids of steps or of sections. */
export interface Show {
  plots: boolean;
  steps: boolean | string[];
  tools: boolean;
}

/** A problem as the page holds it: a `Bulk` may stand for any long text or array. */
export interface ShownProblem {
  analysis: string;
  title?: string;
  questions?: Question[];
}

export type Command =
  /** A key whose value is undefined is cleared. */
  | { kind: "view"; change: Partial<View> }
  | { kind: "mode"; mode: Mode }
  /** In the order of `report.variants`. `final` is false while a drag goes on. */
  | { kind: "beta"; values: number[]; final: boolean }
  /** The first cohort's z-scores, in the order of `report.variants`. */
  | { kind: "z"; values: number[]; final: boolean }
  | { kind: "lambda"; value: number; final: boolean }
  /** Toggles the variant in `given`, and goes to the joint effects. */
  | { kind: "given"; variant: string }
  /** `turn`, `exclude` and `rename` are added to; other keys are replaced. */
  | { kind: "cohort"; index: number; change: Partial<CohortInput> }
  /** Top-level keys of the problem. A key whose value is undefined is removed. */
  | { kind: "setting"; change: Record<string, unknown> }
  | { kind: "load"; problem: ShownProblem }
  | { kind: "sendCohort"; cohort: CohortInput; analysis: string };

export type Send = (command: Command) => void;

declare global {
  interface HTMLElementEventMap {
    "sumstep-command": CustomEvent<Command>;
  }
}
