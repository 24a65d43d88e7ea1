// The embed's module, which is optimised for size, against the main one.
import { readFileSync } from "node:fs";
import { decompress } from "lzma1";
import * as main from "../../dist/index.js";
import { compactFile } from "../../scripts/lib/wasm.mjs";
import { locus } from "../lib/inputs.mjs";
import { cost, table } from "../lib/table.mjs";
import { expectSame, local, race } from "../lib/timing.mjs";
import { work } from "../lib/work.mjs";

const compared = ["likelihood", "fit", "SKAT", "six regional tests", "joint effects", "checkLd", "readMatrix"];

/** A second copy of the package, which is handed the embed's module in place of its own. */
async function startCompact() {
  const compact = await import("../../dist/index.js?compact");
  const { compile } = WebAssembly;
  WebAssembly.compile = () => compile(decompress(readFileSync(compactFile)));
  await compact.init();
  WebAssembly.compile = compile;
  return compact;
}

export default async function embed({ sizes, seconds, isChosen }) {
  const builds = [await startCompact(), main];
  const row = table("The embed against the main build: times as long (ms / ms)", ["Work"], sizes);
  for (const name of compared.filter(isChosen)) {
    await row([name], async (size) => {
      const [method, input] = work[name](locus({ size }));
      const sides = builds.map((build) => local(() => build[method](input)));
      const compare = (a, b) => expectSame(`${name}, the embed, ${size} variants`, a, b);
      return cost(await race(sides, { seconds, compare }));
    });
  }
}
