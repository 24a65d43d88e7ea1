import { release, run, superseded } from "../engine/client.ts";
import { SumstepError } from "../engine/error.ts";
import type { Functions } from "../engine/functions.ts";

let callCount = 0;

/** Calls one of the core's functions in the worker. No other request supersedes it. */
export async function call<Name extends keyof Functions>(name: Name, input: unknown): Promise<Functions[Name][1]> {
  const owner = `call-${callCount++}`;
  try {
    const result = await run(owner, "call", { name, input });
    if (result === superseded) throw new SumstepError("The calculation was stopped. Try again.");
    return result as Functions[Name][1];
  } finally {
    release(owner);
  }
}
