// Starts the worker by the first means that the host page allows.
import { SumstepError } from "./error.ts";
import { compileWasm } from "./loader.ts";
import type { Connection, WorkerPort } from "./protocol.ts";

// Known only while the script first runs, and empty if the script is inline.
const scriptUrl = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

/** A worker that has not answered in this time is given up for the next means. */
const patienceMs = 15_000;

let blobUrl: string | undefined;

function fromOwnUrl(): Connection {
  return new Worker(scriptUrl) as Connection;
}

function fromBlob(): Connection {
  blobUrl ??= URL.createObjectURL(new Blob([`(${linkedWorker.toString()})(self)`], { type: "text/javascript" }));
  return new Worker(blobUrl) as Connection;
}

function onMainThread(): Connection {
  // A task for each command lets the page handle input between jobs.
  const page: Connection = { onmessage: null, postMessage: (data) => setTimeout(() => worker.onmessage?.({ data })) };
  const worker: WorkerPort = {
    onmessage: null,
    postMessage: (data) => queueMicrotask(() => page.onmessage?.({ data })),
  };
  linkedWorker(worker);
  return page;
}

const isOwnOrigin = scriptUrl.startsWith("http") && scriptUrl.startsWith(`${self.origin}/`);
const means = [...(isOwnOrigin ? [fromOwnUrl] : []), fromBlob, onMainThread];

/** The means that last worked; those before it are not tried again. */
let firstToTry = 0;

async function handshake(open: () => Connection, compiled: Promise<WebAssembly.Module>): Promise<Connection> {
  // Opened first, so that it starts while the module compiles.
  const connection = open();
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      connection.onerror = (event) => {
        event.preventDefault();
        reject(event);
      };
      connection.onmessage = ({ data }) => (data.kind === "ready" ? resolve() : reject(data));
      compiled
        .then((module) => {
          connection.postMessage({ kind: "start", module });
          timer = setTimeout(reject, patienceMs);
        })
        .catch(reject);
    });
    return connection;
  } catch (failure) {
    connection.terminate?.();
    throw failure;
  } finally {
    clearTimeout(timer);
  }
}

/** A new worker, ready for jobs. */
export async function connect(): Promise<Connection> {
  const compiled = compileWasm();
  let cause: unknown;
  for (let index = firstToTry; index < means.length; index++) {
    try {
      const connection = await handshake(means[index], compiled);
      firstToTry = index;
      return connection;
    } catch (failure) {
      cause = failure;
      // If the module itself is at fault, no other means will help.
      await compiled;
    }
  }
  throw new SumstepError("The calculator could not start. Close other tabs to free memory, then reload.", { cause });
}
