/** What is wrong, and where. */
export interface Fault {
  /** The path of the offending input, such as `cohorts[1].se`. It is empty if no one input is at fault. */
  field: string;
  /** The cause, the place and the remedy. */
  message: string;
  /** The line in pasted text, from 1. */
  line?: number;
  /** The character in that line, from 1. */
  column?: number;
  /** The entry's row and column, from 0. A vector is one column. */
  cell?: [number, number];
}

/** A refusal of bad input. The next call works as usual. */
export class SumstepError extends Error implements Fault {
  override readonly name = "SumstepError";
  /** The path of the offending input, such as `cohorts[1].se`. It is empty if no one input is at fault. */
  readonly field: string;
  /** The line in pasted text, from 1. */
  declare readonly line?: number;
  /** The character in that line, from 1. */
  declare readonly column?: number;
  /** The entry's row and column, from 0. A vector is one column. */
  declare readonly cell?: [number, number];

  constructor(fault: Fault | string, options?: { cause?: unknown }) {
    const { message, field, ...place } = typeof fault === "string" ? { message: fault, field: "" } : fault;
    super(message, options);
    this.field = field;
    Object.assign(this, place);
  }

  /** The error as plain data, which can be posted or stored. */
  toJSON(): Fault {
    return { ...this, message: this.message };
  }
}

/** Whatever was thrown, as a `SumstepError`. Rust throws a `Fault` as JSON text. */
export function toSumstepError(thrown: unknown): SumstepError {
  if (thrown instanceof SumstepError) return thrown;
  if (typeof thrown === "string" && thrown.startsWith("{")) return new SumstepError(JSON.parse(thrown) as Fault);
  return new SumstepError(thrown instanceof Error ? thrown.message : String(thrown), { cause: thrown });
}
