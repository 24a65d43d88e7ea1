import { release, run, superseded } from "../engine/client.ts";
import { SumstepError } from "../engine/error.ts";

let callCount = 0;

/** Calls one of the core's functions in the worker. No other request supersedes it. */
export async function call<Result>(name: string, input: unknown): Promise<Result> {
  const owner = `call-${callCount++}`;
  try {
    const result = await run(owner, "call" as never, { name, input } as never);
    if (result === superseded) throw new SumstepError("The calculation was stopped. Try again.");
    return result as Result;
  } finally {
    release(owner);
  }
}
