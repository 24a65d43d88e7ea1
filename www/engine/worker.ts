import { forget, jobs } from "./jobs.ts";
import type { WorkerPort } from "./protocol.ts";
import { serve } from "./serve.ts";

/** The worker's entry point, which the build turns into `linkedWorker`. */
export function start(port: WorkerPort): void {
  serve(port, jobs, forget);
}
