// What the worker does for the page. A `Bulk` may stand for any string or Float64Array in an input.
import { audit, Bench } from "#wasm";
import type { Audit, View } from "../generated/types.ts";
import { mapBulks, split } from "./bulk.ts";
import { call, encode, readFlatMatrix } from "./core.ts";
import type { Functions } from "./functions.ts";
import { generation } from "./instance.ts";
import type { JobContext } from "./serve.ts";

/** The LD entries that all elements together may keep prepared, beyond the one in use. */
const keptEntries = 20_000_000;

interface Kept {
  bench: Bench;
  generation: number;
  cohorts: string;
  problem: string;
  entries: number;
}

/** By owner, least recently used first. */
const kept = new Map<string, Kept>();

const unwrap = (value: unknown): unknown => mapBulks(value, ({ data }) => data);

function benchFor(owner: string, entries: number): Kept {
  const found = kept.get(owner);
  kept.delete(owner);
  let others = [...kept.values()].reduce((total, other) => total + other.entries, 0);
  for (const [name, other] of kept) {
    if (others <= keptEntries) break;
    others -= other.entries;
    forget(name);
  }
  const own = found?.generation === generation ? found : { bench: new Bench(), generation, cohorts: "", problem: "" };
  return kept.set(owner, { ...own, entries }).get(owner) as Kept;
}

/** A `Report` as JSON, which crosses to the page much sooner than its objects would. */
function report({ problem, view }: { problem: object; view: View }, { owner, progress }: JobContext): string {
  const { outline, payloads } = split(problem);
  const own = benchFor(
    owner,
    [...payloads.values()].reduce((total, payload) => total + payload.length, 0),
  );
  const { analysis, cohorts, cohort } = outline as Record<string, unknown>;
  const keys = {
    cohorts: (cohorts ?? cohort) ? JSON.stringify([analysis === "regionalTests", cohorts, cohort]) : "",
    problem: JSON.stringify(outline),
  };
  const repeated = keys.problem === own.problem ? 2 : keys.cohorts && keys.cohorts === own.cohorts ? 1 : 0;
  const unchanged = Math.min(repeated, keys.cohorts || own.bench.holds() === 2 ? own.bench.holds() : 0);
  Object.assign(own, keys);
  const needed = [problem, { ...problem, ...(cohorts ? { cohorts: [] } : { cohort: {} }) }, null][unchanged];
  return own.bench.report(encode(unwrap(needed)), unchanged, JSON.stringify(view), progress);
}

export const jobs = {
  report,
  audit: ({ problem }: { problem: object }, { progress }: JobContext): Audit =>
    JSON.parse(audit(encode(unwrap(problem)), progress)) as Audit,
  call({ name, input }: { name: keyof Functions; input: unknown }): unknown {
    const plain = unwrap(input);
    if (name === "readLd") return readFlatMatrix(plain as string);
    return call(name, typeof plain === "string" ? { text: plain } : plain);
  },
};

export type Jobs = typeof jobs;

/** Frees what is kept for an owner. After a crash the memory is gone already. */
export function forget(owner: string): void {
  const own = kept.get(owner);
  kept.delete(owner);
  if (own?.generation === generation) own.bench.free();
}
