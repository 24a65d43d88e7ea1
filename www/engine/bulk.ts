/** What a `Bulk` can hold. */
export type Payload = Float64Array | string;

/** A large value that never changes. Its id lets it be posted to the worker, and stored, only once. */
export interface Bulk<T extends Payload = Payload> {
  readonly bulk: string;
  readonly data: T;
}

// Ids outlive the page in saved work, so a counter alone would repeat them.
const idPrefix = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
let idCount = 0;

/** Gives `data` a new id. It must not be changed afterwards. */
export function bulk<T extends Payload>(data: T): Bulk<T> {
  return { bulk: `${idPrefix}-${idCount++}`, data };
}

/** Plain data taken apart: itself with null for each `Bulk`'s data, and those data by id. */
export interface Parts {
  outline: unknown;
  payloads: Map<string, Payload>;
}

/** A copy of plain data with each `Bulk` changed. */
export function mapBulks(value: unknown, change: (found: Bulk) => unknown): unknown {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => mapBulks(item, change));
  const entries = Object.entries(value);
  if (entries.length === 2 && "data" in value && "bulk" in value && typeof value.bulk === "string") {
    return change(value as Bulk);
  }
  return Object.fromEntries(entries.map(([key, item]) => [key, mapBulks(item, change)]));
}

/** Takes plain data apart, without copying any payload. */
export function split(value: unknown): Parts {
  const payloads = new Map<string, Payload>();
  const outline = mapBulks(value, ({ bulk, data }) => {
    payloads.set(bulk, data);
    return { bulk, data: null };
  });
  return { outline, payloads };
}

/** Undoes `split`. It gives undefined if a payload is missing. */
export function join({ outline, payloads }: Parts): unknown {
  let isWhole = true;
  const value = mapBulks(outline, ({ bulk }) => {
    isWhole &&= payloads.has(bulk);
    return { bulk, data: payloads.get(bulk) };
  });
  return isWhole ? value : undefined;
}
