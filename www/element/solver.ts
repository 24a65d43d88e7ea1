// Keeps a report up to date with a problem, and remembers the last good one.
import { release, run, superseded } from "../engine/client.ts";
import { type Fault, SumstepError, toSumstepError } from "../engine/error.ts";
import type { Report, View } from "../generated/types.ts";
import { isSame } from "../workspace/derive.ts";
import type { Problem } from "../workspace/model.ts";

/** A half-typed number is often wrong and most answers are quick, so neither is remarked on before this. */
const patienceMs = 300;

interface Request {
  problem: Problem;
  view: View;
}

interface Listener {
  changed(): void;
  solved(report: Report, isNewProblem: boolean): void;
  /** It returns true if it has put the fault right. */
  repair(fault: Fault): boolean;
}

export class Solver {
  answer?: { problem: Problem; report: Report };
  fault?: Fault;
  /** What long work is doing now. */
  stage?: string;

  private wanted?: Request;
  private running?: Request;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly owner: string,
    private readonly listener: Listener,
  ) {}

  /** During a drag the running job is left to finish, since otherwise a slow one would never be drawn. */
  solve(problem: Problem, view: View, isDrag: boolean): void {
    const request = { problem, view };
    if (isSame(request, this.wanted)) return;
    this.wanted = request;
    if (!(isDrag && this.running)) void this.send(request);
  }

  /** Reports a fault in place of an answer. */
  refuse(thrown: unknown): void {
    this.wanted = this.running = undefined;
    const fault = toSumstepError(thrown).toJSON();
    const show = (): void => this.settle(fault);
    if (this.fault || !this.answer) show();
    else this.later(show);
  }

  /** Forgets the last request and its fault, when other data arrive. */
  restart(): void {
    this.wanted = this.running = this.fault = undefined;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.wanted = this.running = this.stage = undefined;
    release(this.owner);
  }

  private later(action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, patienceMs);
  }

  private settle(fault?: Fault): void {
    clearTimeout(this.timer);
    this.fault = fault;
    this.stage = undefined;
    this.listener.changed();
  }

  private async send(request: Request): Promise<void> {
    this.running = request;
    let stage = "Working";
    const showStage = (): void => {
      this.stage = stage;
      this.listener.changed();
    };
    this.later(showStage);

    let json: string | typeof superseded | undefined;
    let fault: Fault | undefined;
    try {
      json = await run(this.owner, "report", request, (next) => {
        stage = next;
        if (this.stage) showStage();
      });
    } catch (thrown) {
      fault = toSumstepError(thrown).toJSON();
    }
    if (json === superseded || this.running !== request) return;

    this.running = undefined;
    const isLatest = this.wanted === request;
    if (json) {
      const report = JSON.parse(json) as Report;
      const isNewProblem = !isSame(request.problem, this.answer?.problem);
      this.answer = { problem: isNewProblem ? request.problem : (this.answer?.problem ?? request.problem), report };
      this.settle();
      if (isLatest) this.listener.solved(report, isNewProblem);
    } else if (fault && isLatest && !this.listener.repair(fault)) {
      this.refuse(new SumstepError(fault));
      this.wanted = request;
    }
    if (!isLatest && this.wanted) void this.send(this.wanted);
  }
}
