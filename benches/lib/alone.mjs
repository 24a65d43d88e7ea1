// A worker that does one piece of work in a new instance, whose memory then shows the peak.
import { parentPort, workerData } from "node:worker_threads";
import * as sumstep from "../../dist/index.js";
import { locus } from "./inputs.mjs";
import { work } from "./work.mjs";

// The package does not expose its memory.
let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const instance = await instantiate(...given);
  ({ memory } = instance.exports);
  return instance;
};
await sumstep.init();

const { name, shape } = workerData;
// A small run first, so that the engine has compiled the hot code.
const [[, small], [method, input]] = [200, shape.size].map((size) => work[name](locus({ ...shape, size })));
for (let i = 0; i < 5; i++) sumstep[method](small);
const start = performance.now();
sumstep[method](input);
parentPort.postMessage({ ms: performance.now() - start, bytes: memory.buffer.byteLength });
