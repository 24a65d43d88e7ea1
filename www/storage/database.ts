// Saved work in IndexedDB: an outline under each key, and its payloads under [key, id].
import type { Parts, Payload } from "../engine/bulk.ts";

const stores = ["outlines", "payloads"];

let opened: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const forget = (): void => (opened = undefined);
  if (opened) return opened;
  opened = new Promise((resolve, reject) => {
    const request = indexedDB.open("sumstep", 1);
    request.onupgradeneeded = () => stores.forEach((name) => request.result.createObjectStore(name));
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = forget;
      database.onversionchange = () => {
        database.close();
        forget();
      };
      resolve(database);
    };
  });
  opened.catch(forget);
  return opened;
}

/** Makes all its requests at once and commits them, so that the transaction needs nothing more of the page. */
async function transact<T>(mode: IDBTransactionMode, ask: (...stores: IDBObjectStore[]) => T): Promise<T> {
  const transaction = (await open()).transaction(stores, mode);
  return new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error);
    try {
      const requests = ask(...stores.map((name) => transaction.objectStore(name)));
      transaction.oncomplete = () => resolve(requests);
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

/** An array sorts after every string, so this range holds each [key, id]. */
const payloadsOf = (key: string): IDBKeyRange => IDBKeyRange.bound([key], [key, []]);

const idsIn = (request: IDBRequest<IDBValidKey[]>): string[] => request.result.map((key) => (key as string[])[1]);

/** What is stored under `key`. Its outline is undefined if there is nothing. */
export async function readParts(key: string): Promise<Parts> {
  const found = await transact("readonly", (outlines, payloads) => ({
    outline: outlines.get(key),
    keys: payloads.getAllKeys(payloadsOf(key)),
    data: payloads.getAll(payloadsOf(key)) as IDBRequest<Payload[]>,
  }));
  const data = found.data.result;
  return { outline: found.outline.result, payloads: new Map(idsIn(found.keys).map((id, index) => [id, data[index]])) };
}

/** Stores `parts`, except for the payloads thought to be `stored` already. Afterwards `key` has no others. */
export async function writeParts(key: string, parts: Parts, stored?: ReadonlySet<string>): Promise<void> {
  const keys = await transact("readwrite", (outlines, payloads) => {
    outlines.put(parts.outline, key);
    if (!stored) payloads.delete(payloadsOf(key));
    for (const id of stored ?? []) if (!parts.payloads.has(id)) payloads.delete([key, id]);
    for (const [id, data] of parts.payloads) if (!stored?.has(id)) payloads.put(data, [key, id]);
    return payloads.getAllKeys(payloadsOf(key));
  });
  const ids = idsIn(keys);
  // They differ only if another tab has written under this key.
  if (ids.length !== parts.payloads.size || !ids.every((id) => parts.payloads.has(id))) await writeParts(key, parts);
}
