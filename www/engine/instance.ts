import initialize, { __wbg_reset_state as reset } from "#wasm";
import { SumstepError, toSumstepError } from "./error.ts";

/** How many times the instance has been replaced. Whatever was kept in an earlier one is gone. */
export let generation = 0;

let isReady = false;

/** Makes the functions of "#wasm" callable. */
export async function instantiate(module: WebAssembly.Module): Promise<void> {
  await initialize({ module_or_path: module });
  isReady = true;
}

/** A panic or exhausted memory traps; an exhausted stack is a RangeError, or in Firefox an InternalError. */
function isCrash(thrown: unknown): boolean {
  return thrown instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(thrown.name);
}

/** Calls into Rust, and throws only `SumstepError`. A crash leaves memory unusable, so the instance is replaced. */
export function guarded<T>(call: () => T): T {
  if (!isReady) throw new SumstepError("Sumstep has not started yet. Call `await init()` first.");
  try {
    return call();
  } catch (thrown) {
    if (!isCrash(thrown)) throw toSumstepError(thrown);
    reset();
    generation += 1;
    throw new SumstepError(
      "The calculation stopped: the input was too large, or it hit a fault in Sumstep. " +
        "Try fewer variants or cohorts. If the input is small, please report it.",
      { cause: thrown },
    );
  }
}
