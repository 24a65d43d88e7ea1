import { join, type Payload } from "./bulk.ts";
import { toSumstepError } from "./error.ts";
import { guarded, instantiate } from "./instance.ts";
import type { Command, WorkerPort } from "./protocol.ts";

/** What a job is told besides its input. */
export interface JobContext {
  owner: string;
  progress(stage: string): void;
}

type JobTable = Record<string, (input: never, context: JobContext) => unknown>;

/** Answers the page's commands with `jobs`. `forget` drops what the jobs have kept for an owner. */
export function serve(port: WorkerPort, jobs: JobTable, forget: (owner: string) => void): void {
  const payloads = new Map<string, Payload>();

  function fail(thrown: unknown): void {
    port.postMessage({ kind: "failed", fault: toSumstepError(thrown).toJSON() });
  }

  function runJob({ owner, job, outline, add }: Command & { kind: "run" }): void {
    for (const [id, data] of add) payloads.set(id, data);
    const progress = (stage: string): void => port.postMessage({ kind: "progress", stage });
    try {
      const result = guarded(() => jobs[job](join({ outline, payloads }) as never, { owner, progress }));
      port.postMessage({ kind: "done", result });
    } catch (thrown) {
      fail(thrown);
    }
  }

  port.onmessage = ({ data: command }) => {
    if (command.kind === "start") {
      instantiate(command.module).then(() => port.postMessage({ kind: "ready" }), fail);
      return;
    }
    for (const id of command.drop) payloads.delete(id);
    if (command.kind === "run") runJob(command);
    else guarded(() => forget(command.owner));
  };
  // Thrown, so that the page gives up this worker: the two no longer agree on what it holds.
  port.onmessageerror = () => {
    throw new Error("A message to the worker could not be read.");
  };
}
