import { html, nothing, type ReactiveController, type ReactiveControllerHost } from "lit";
import { release, run, superseded } from "../../engine/client.ts";
import { type SumstepError, toSumstepError } from "../../engine/error.ts";
import type { Functions } from "../../engine/functions.ts";
import type { Jobs } from "../../engine/jobs.ts";

/** One purpose for which a view calls the engine. The newest call wins, and leaving the page ends it. */
export class Job implements ReactiveController {
  error?: SumstepError;
  private owner?: string;

  constructor(
    private readonly host: ReactiveControllerHost & { answer: { owner: string } },
    private readonly purpose: string,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.cancel();
  }

  cancel(): void {
    if (this.owner) release(this.owner);
    this.error = undefined;
  }

  /** The job's result, or undefined if it was superseded or failed. */
  async run<T>(job: keyof Jobs, input: object): Promise<T | undefined> {
    this.owner = `${this.host.answer.owner}/${this.purpose}`;
    try {
      const result = await run(this.owner, job, input as never);
      if (result === superseded) return undefined;
      this.error = undefined;
      return result as T;
    } catch (thrown) {
      this.error = toSumstepError(thrown);
      return undefined;
    } finally {
      this.host.requestUpdate();
    }
  }

  /** Calls a function of the public API. */
  call<T>(name: keyof Functions, input: object): Promise<T | undefined> {
    return this.run<T>("call", { name, input });
  }

  /** The error's message, without the path of a claim, at whose field it stands. */
  get message(): string {
    const { field = "", message = "" } = this.error ?? {};
    return field.startsWith("claims.") ? message.replace(`${field.slice("claims.".length)}: `, "") : message;
  }

  renderError(): unknown {
    return this.error ? html`<p class="callout error job-error" role="alert">${this.message}</p>` : nothing;
  }
}
