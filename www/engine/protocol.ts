// The messages between the page and the worker. The worker is sent one job at a time, so replies need no id.
import type { Payload } from "./bulk.ts";
import type { Fault } from "./error.ts";

/** From the page. `add` and `drop` change the payloads that the worker holds. */
export type Command =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "run"; owner: string; job: string; outline: unknown; add: Map<string, Payload>; drop: string[] }
  | { kind: "forget"; owner: string; drop: string[] };

/** From the worker. */
export type Reply =
  | { kind: "ready" }
  | { kind: "progress"; stage: string }
  | { kind: "done"; result: unknown }
  | { kind: "failed"; fault: Fault };

/** One end of the conversation. */
export interface Port<Sent, Received> {
  postMessage(message: Sent): void;
  onmessage: ((event: { data: Received }) => void) | null;
  onmessageerror?: (() => void) | null;
}

/** The worker's end. */
export type WorkerPort = Port<Reply, Command>;

/** The page's end: a `Worker`, or its stand-in on the main thread, which cannot be terminated. */
export interface Connection extends Port<Command, Reply> {
  onerror?: ((event: Event) => void) | null;
  terminate?(): void;
}
