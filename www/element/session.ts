// One element's state: its workspace and history, how it is being looked at, and its answer.
import { type Fault, toSumstepError } from "../engine/error.ts";
import type { Command, Mode } from "../views/results/command.ts";
import type { Report, View } from "../generated/types.ts";
import { alignBeta } from "../workspace/cohorts.ts";
import { applyCommand } from "../workspace/commands.ts";
import { isSame, toProblem } from "../workspace/derive.ts";
import { History } from "../workspace/history.ts";
import { type Change, hasModel, isRecord, merged, type Workspace } from "../workspace/model.ts";
import { Solver } from "./solver.ts";

const noticeMs = 12_000;

interface Listener {
  redraw(): void;
  /** The user has changed the workspace. */
  edited(): void;
  solved(result: unknown): void;
}

export class Session {
  readonly history: History<Workspace>;
  readonly solver: Solver;
  mode: Mode = "read";
  /** What was just done on the user's behalf, or could not be. */
  notice?: { message: string; canUndo?: boolean; isError?: boolean };
  /** Pasted text that was not understood. */
  unread?: { text: string; fault?: Fault };

  /** Rises each time that other data take the place of those entered. */
  loadCount = 0;

  private choices: View;
  private lastView: View = {};
  private isActive = false;
  /** β no longer fits the variants, so they are being found without it. */
  private isBetaAside = false;
  /** The settings that came of that. If β fails in them too, the fault is real. */
  private realigned?: Workspace["settings"];
  /** The answer on show belongs to other data, and must go if the present ones fail. */
  private isAnswerForeign = false;

  constructor(
    readonly owner: string,
    workspace: Workspace,
    private readonly listener: Listener,
  ) {
    this.history = new History(workspace);
    this.choices = { focus: workspace.focus };
    this.solver = new Solver(owner, {
      changed: () => {
        if (this.solver.fault && this.isAnswerForeign) this.solver.answer = undefined;
        listener.redraw();
      },
      solved: (report, isNewProblem) => this.accept(report, isNewProblem),
      repair: (fault) => this.repair(fault),
    });
  }

  get workspace(): Workspace {
    return this.history.present;
  }

  get view(): View {
    const view = merged(this.choices, { digits: this.workspace.digits });
    // An unchanged view keeps its identity, so that the answer is not redrawn on each keystroke.
    if (!isSame(view, this.lastView)) this.lastView = view;
    return this.lastView;
  }

  /** The last good report, if it is of the analysis now open. */
  get report(): Report | undefined {
    const { answer } = this.solver;
    return answer?.problem.analysis === this.workspace.analysis ? answer.report : undefined;
  }

  /** The way out of presenting is on the answer, so without one the inputs come back. */
  get isPresenting(): boolean {
    return this.mode === "present" && this.solver.answer !== undefined;
  }

  /** The scale in force: the one chosen, or else the one that the core assumed. */
  get scale(): string | undefined {
    const result = this.isAnswerForeign ? undefined : this.report?.result;
    const assumed = hasModel(this.workspace.analysis) && isRecord(result) ? result.scale : undefined;
    return this.workspace.model.scale ?? (assumed as string | undefined);
  }

  /** The workspace that an edit starts from. An assumed scale is fixed in it, so that editing never moves it. */
  get settled(): Workspace {
    return { ...this.workspace, model: merged(this.workspace.model, { scale: this.scale }) };
  }

  /** Nothing is computed for an element that is out of the document, or has not yet been in view. */
  setActive(isActive: boolean): void {
    this.isActive = isActive;
    if (isActive) this.refresh();
    else this.solver.stop();
  }

  /** Edits with the same `key` are undone together. */
  edit(change: Change, key?: string, isDrag = false): void {
    this.move(() => this.history.push(change(this.settled), key), isDrag);
  }

  /** Replaces everything, in a way that can be undone. */
  load(workspace: Workspace): void {
    this.history.push(workspace);
    this.loadCount++;
    this.notice = this.unread = undefined;
    this.forgetAnswer();
    this.choices = { focus: workspace.focus };
    this.refresh();
  }

  /** A `load` that the user asked for. */
  open(workspace: Workspace): void {
    this.load(workspace);
    this.listener.edited();
  }

  undo(): void {
    this.move(() => this.history.undo());
  }

  redo(): void {
    this.move(() => this.history.redo());
  }

  setDigits(digits: number | undefined): void {
    this.amend({ ...this.workspace, digits });
    this.refresh();
  }

  tell(notice: Session["notice"]): void {
    this.notice = notice;
    this.listener.redraw();
    if (notice?.canUndo) setTimeout(() => this.notice === notice && this.tell(undefined), noticeMs);
  }

  /** Tells the user why `action` failed, if it does. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    await action().catch((thrown: unknown) => this.tell({ message: toSumstepError(thrown).message, isError: true }));
  }

  command(command: Command): void {
    if (command.kind === "mode") {
      this.mode = command.mode;
      this.listener.redraw();
    } else if (command.kind === "view") {
      this.choices = merged(this.choices, command.change);
      this.setDigits(command.change.digits ?? this.workspace.digits);
      if (command.change.digits !== undefined) this.listener.edited();
    } else if (command.kind === "load" || command.kind === "sendCohort") {
      this.open(applyCommand(this.settled, command));
    } else if (command.kind === "z" && this.workspace.analysis !== "combine" && this.workspace.cohorts[0].table) {
      this.tell({ message: "This point comes from a pasted table. Change its text to move it." });
    } else {
      const isDrag = "final" in command;
      this.edit((workspace) => applyCommand(workspace, command), isDrag ? command.kind : undefined, isDrag);
      if (isDrag && command.final) this.history.seal();
    }
  }

  /** A change that is no step to undo. */
  private amend(workspace: Workspace): void {
    this.history.present = workspace;
  }

  private move(step: () => void, isDrag = false): void {
    const before = this.workspace;
    step();
    this.notice = this.realigned = undefined;
    this.isBetaAside = false;
    if (this.workspace.analysis !== before.analysis) this.forgetAnswer();
    this.refresh(isDrag);
    this.listener.edited();
  }

  private forgetAnswer(): void {
    this.choices = {};
    this.isBetaAside = false;
    this.isAnswerForeign = true;
    this.solver.restart();
  }

  private refresh(isDrag = false): void {
    this.listener.redraw();
    if (!this.isActive) return;
    try {
      const problem = toProblem(this.workspace);
      this.solver.solve(this.isBetaAside ? merged(problem, { beta: undefined }) : problem, this.view, isDrag);
    } catch (thrown) {
      this.solver.refuse(thrown);
    }
  }

  private accept(report: Report, isNewProblem: boolean): void {
    const { analysis, betaVariants } = this.workspace;
    const wasBetaAside = this.isBetaAside;
    this.isAnswerForeign = this.isBetaAside = false;
    if (analysis === "likelihood" && (wasBetaAside || !isSame(report.variants, betaVariants))) {
      const before = this.workspace.settings;
      this.amend(alignBeta(report.variants)(this.workspace));
      this.realigned = wasBetaAside ? this.workspace.settings : undefined;
      const hasMoved = !isSame(before, this.workspace.settings);
      if (hasMoved) this.listener.edited();
      if (hasMoved || wasBetaAside) return this.refresh();
    }
    if (isNewProblem || wasBetaAside) this.listener.solved(report.result);
  }

  /** β is given by place, so it can be the wrong length after an edit to the variants. */
  private repair({ field, cell }: Fault): boolean {
    const { settings, betaVariants } = this.workspace;
    const beta = settings.likelihood?.beta;
    const isOutgrown = field === "beta" && !cell && Array.isArray(beta) && beta.length === betaVariants?.length;
    if (!isOutgrown || this.isBetaAside || this.realigned === settings) return false;
    this.isBetaAside = true;
    this.refresh();
    return true;
  }
}
