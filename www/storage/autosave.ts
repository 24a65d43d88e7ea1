// Keeps plain data across reloads. Each `Bulk` in it is written once, so a keystroke never rewrites a matrix.
import { join, type Parts, split } from "../engine/bulk.ts";
import { SumstepError } from "../engine/error.ts";
import { readParts, writeParts } from "./database.ts";
import { clearJournal, readJournal, writeJournal } from "./journal.ts";

interface Slot {
  /** The newest value, until the database has it. */
  unsaved?: Parts;
  /** The ids of the payloads in the database, if known. */
  stored?: Set<string>;
  /** Settles when nothing is left to write. */
  writing?: Promise<void>;
}

const slots = new Map<string, Slot>();

function slotFor(key: string): Slot {
  if (slots.size === 0) {
    addEventListener("pagehide", journalUnsaved);
    // A phone may discard a hidden page without another event.
    document.addEventListener("visibilitychange", journalUnsaved);
  }
  const slot = slots.get(key) ?? {};
  slots.set(key, slot);
  return slot;
}

function journalUnsaved(): void {
  for (const [key, { unsaved, stored }] of slots) if (unsaved) writeJournal(key, unsaved, stored);
}

function storageError(cause: unknown): SumstepError {
  const message =
    cause instanceof DOMException && cause.name === "QuotaExceededError"
      ? "The browser's storage is full, so your work will not survive a reload. Save it as a file, or free some space."
      : "The browser's storage is unavailable, so your work will not survive a reload. Save it as a file to keep it.";
  return new SumstepError({ field: "storage", message }, { cause });
}

async function writeUntilSaved(key: string, slot: Slot): Promise<void> {
  try {
    while (slot.unsaved) {
      const parts = slot.unsaved;
      await writeParts(key, parts, slot.stored);
      slot.stored = new Set(parts.payloads.keys());
      if (slot.unsaved === parts) slot.unsaved = undefined;
    }
    clearJournal(key);
  } catch (cause) {
    throw storageError(cause);
  } finally {
    slot.writing = undefined;
  }
}

/** Saves `value` under `key`. Of the values that arrive during a write, only the newest is written next. */
export function saveWork(key: string, value: unknown): Promise<void> {
  const slot = slotFor(key);
  slot.unsaved = split(value);
  // A page that is already hidden may get no further event.
  if (document.hidden) journalUnsaved();
  return (slot.writing ??= writeUntilSaved(key, slot));
}

/** The value last saved under `key`, or undefined. */
export async function loadWork(key: string): Promise<unknown> {
  const slot = slotFor(key);
  if (slot.unsaved) return join(slot.unsaved);
  const saved = await readParts(key).catch((cause: unknown) => {
    throw storageError(cause);
  });
  slot.stored = new Set(saved.payloads.keys());

  const journal = readJournal(key);
  const lastEdit = journal && join({ ...journal, payloads: new Map([...saved.payloads, ...journal.payloads]) });
  return lastEdit ?? join(saved);
}
