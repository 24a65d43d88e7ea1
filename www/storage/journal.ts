// A closing page cannot wait for IndexedDB, so it leaves its last edit in localStorage, which is synchronous.
import type { Parts, Payload } from "../engine/bulk.ts";
import { fromBase64, toBase64 } from "../engine/bytes.ts";

/** Payloads longer than this in all would not fit in localStorage. */
const byteLimit = 2_000_000;

const itemName = (key: string): string => `sumstep-journal:${key}`;

/** JSON has neither typed arrays nor NaN. */
function encode(_key: string, value: unknown): unknown {
  if (!(value instanceof Float64Array)) return value;
  return { float64Base64: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) };
}

function decode(_key: string, value: { float64Base64?: string } | null): unknown {
  return value?.float64Base64 === undefined ? value : new Float64Array(fromBase64(value.float64Base64).buffer);
}

/** The journal is a second chance only: where it cannot be used, the database's copy stands. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Notes `parts` under `key`, leaving out the payloads that the database has `stored`. */
export function writeJournal(key: string, parts: Parts, stored?: ReadonlySet<string>): void {
  const payloads = [...parts.payloads].filter(([id]) => !stored?.has(id));
  const size = payloads.reduce((sum, [, data]) => sum + (typeof data === "string" ? data.length : data.byteLength), 0);
  clearJournal(key);
  const entry = { outline: parts.outline, payloads: size <= byteLimit ? payloads : [] };
  attempt(() => localStorage.setItem(itemName(key), JSON.stringify(entry, encode)));
}

/** What `writeJournal` noted, if anything. */
export function readJournal(key: string): Parts | undefined {
  return attempt(() => {
    const text = localStorage.getItem(itemName(key));
    if (text === null) return undefined;
    const { outline, payloads } = JSON.parse(text, decode) as { outline: unknown; payloads: [string, Payload][] };
    return { outline, payloads: new Map(payloads) };
  });
}

/** Forgets the note, once the database has caught up. */
export function clearJournal(key: string): void {
  attempt(() => localStorage.removeItem(itemName(key)));
}
