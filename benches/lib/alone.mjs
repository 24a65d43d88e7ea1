// A worker that does one piece of work in a new instance, whose memory then shows the peak.
import { parentPort, workerData } from "node:worker_threads";
import * as sumstep from "../../dist/index.js";
import { locus } from "./inputs.mjs";
import { local } from "./timing.mjs";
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
const side = local(() => sumstep[method](input));
const times = [(await side(1)).ms];
const bytes = memory.buffer.byteLength;
// The first run also pays for growing the memory, which would flatter the growth from small sizes.
while (times.length < 3 && times[0] < 1000) times.push((await side(1)).ms);
parentPort.postMessage({ ms: Math.min(...times), bytes });
