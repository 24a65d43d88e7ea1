// A side is `async (count) => ({ ms, answer })`: it does its work `count` times, on its own clock.
import { Failure } from "../../scripts/lib/shell.mjs";

/** A batch is long enough for a millisecond clock, and short enough to escape most interruptions. */
const batchMs = 20;

/** A side that runs in this process. `pick` takes the answer from the result. */
export function local(action, pick = (result) => result) {
  return async (count) => {
    let result;
    const start = performance.now();
    for (let i = 0; i < count; i++) result = action();
    return { ms: performance.now() - start, answer: pick(result) };
  };
}

/** Fails unless two lists of numbers agree, each within its relative tolerance. */
export function expectClose(what, ours, theirs, tolerances) {
  const isClose = (value, i) => Math.abs(value - theirs[i]) <= (tolerances[i] ?? tolerances) * Math.abs(value);
  if (ours.length > 0 && ours.length === theirs.length && ours.every(isClose)) return;
  throw new Failure(`${what}: the answers differ, so the times mean nothing.\nSumstep: ${ours}\nOther:   ${theirs}`);
}

/** The sum of the sizes of a result's numbers. The native side sends only a matrix's first row. */
function digest(value) {
  if (typeof value === "number") return Math.abs(value);
  if (Array.isArray(value?.values?.[0])) return digest(value.values[0]);
  return value && typeof value === "object" ? Object.values(value).reduce((sum, part) => sum + digest(part), 0) : 0;
}

/** Fails unless two builds of Sumstep gave the same result. */
export const expectSame = (what, ours, theirs) => expectClose(what, [digest(ours)], [digest(theirs)], 1e-9);

/**
 * Each side's least time for one call, in ms. The sides take turns for about `seconds`, and at least twice.
 * `compare` sees their answers first.
 */
export async function race(sides, { seconds, compare }) {
  const firsts = [];
  for (const side of sides) firsts.push(await side(1));
  compare?.(...firsts.map(({ answer }) => answer));
  // A first call that is quick may be below the clock's resolution.
  const least = firsts.map(({ ms }) => (ms > batchMs ? ms : Infinity));
  const counts = sides.map(() => 1);
  const end = performance.now() + 1000 * seconds;
  do {
    for (const [i, side] of sides.entries()) {
      let { ms } = await side(counts[i]);
      while (ms < batchMs / 2) {
        counts[i] = Math.ceil(counts[i] * Math.min(10, batchMs / ms));
        ({ ms } = await side(counts[i]));
      }
      least[i] = Math.min(least[i], ms / counts[i]);
    }
  } while (performance.now() < end);
  return least;
}
