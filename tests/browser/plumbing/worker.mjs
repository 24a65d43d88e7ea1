// The real worker and wasm, with jobs whose length and failures a test can choose.
import { initSync } from "#wasm";
import { serve } from "../../../www/engine/serve.ts";

const identity = Math.random();
const log = [];
let lastPayload;

const jobs = {
  echo(value) {
    log.push(value);
    return value;
  },
  report: () => ({ identity, log, place: typeof document === "undefined" ? location.protocol : "main thread" }),
  spin(milliseconds, { progress }) {
    progress("spinning");
    for (const end = Date.now() + milliseconds; Date.now() < end;);
    progress("spun");
    return "finished";
  },
  total({ values }) {
    const isSameCopy = values.data === lastPayload;
    lastPayload = values.data;
    return { total: values.data.reduce((sum, value) => sum + value), isSameCopy };
  },
  refuse(fault) {
    throw JSON.stringify(fault);
  },
  leakGigabytes(count) {
    for (let index = 0; index < count; index++) initSync().__wbindgen_malloc(2 ** 30, 8);
    return "allocated";
  },
};

export function start(port) {
  serve(port, jobs, (owner) => log.push(`forgot ${owner}`));
}
