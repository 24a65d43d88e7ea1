// Every analysis and reader, through JavaScript and through Rust.
import * as sumstep from "../../dist/index.js";
import { setUpRust } from "../../scripts/lib/setup.mjs";
import { describe, locus } from "../lib/inputs.mjs";
import { startProgram } from "../lib/peers.mjs";
import { figure, table } from "../lib/table.mjs";
import { expectSame, local, race } from "../lib/timing.mjs";
import { shapesFor, work } from "../lib/work.mjs";

const withPlainArrays = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);

function nativeSide(native, analysis, input) {
  if (typeof input === "string") return native.side(analysis, input);
  return native.side("solve", JSON.stringify({ version: 1, analysis, ...input }, withPlainArrays));
}

export default async function analyses({ sizes, seconds, isChosen }) {
  setUpRust();
  const native = startProgram("cargo", ["bench", "--quiet", "--bench", "native", "--", "--serve"]);
  const row = table("Every analysis and reader: ms in JavaScript / in Rust", ["Work", "Locus"], sizes);
  try {
    for (const name of Object.keys(work).filter(isChosen)) {
      for (const shape of shapesFor(name)) {
        await row([name, describe(shape)], async (size) => {
          const [method, input] = work[name](locus({ size, ...shape }));
          const sides = [local(() => sumstep[method](input)), await nativeSide(native, method, input)];
          const compare = (a, b) => expectSame(`${name}, Rust, ${size} variants`, a, b);
          return (await race(sides, { seconds: seconds / 4, compare })).map(figure).join(" / ");
        });
      }
    }
  } finally {
    native.stop();
  }
}
