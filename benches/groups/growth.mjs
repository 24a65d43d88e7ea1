// Peak wasm memory, and how time grows, on large loci.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { describe } from "../lib/inputs.mjs";
import { figure, ratio, table } from "../lib/table.mjs";

const cases = [
  ...["likelihood", "fit", "fit, standardized", "joint effects", "stepwise", "lasso"].map((name) => [name, {}]),
  ...["SKAT", "six regional tests", "checkLd"].map((name) => [name, {}]),
  ["fit", { cohorts: 2 }],
  // Three decimals keep the text of 5,000 variants within the limit.
  ...["readMatrix", "likelihood", "fit", "six regional tests"].map((name) => [name, { singular: true }]),
];

export default async function growth({ large, isChosen }) {
  const title = "Growth: ms, the power of m since the last column, and peak wasm memory over the LD's size";
  const row = table(title, ["Work", "Locus"], large);
  for (const [name, shape] of cases.filter(([name]) => isChosen(name))) {
    let last;
    await row([name, describe(shape)], async (size) => {
      const workerData = { name, shape: { ...shape, size } };
      const [{ ms, bytes }] = await once(
        new Worker(new URL("../lib/alone.mjs", import.meta.url), { workerData }),
        "message",
      );
      const power = last && (Math.log(ms / last.ms) / Math.log(size / last.size)).toFixed(1);
      const growth = last ? `, m^${power}${power <= 3 ? "" : " MISSED"}` : "";
      const memory = bytes / (8 * size * size * (shape.cohorts ?? 1));
      last = { ms, size };
      return `${figure(ms)}${growth}, ${ratio(memory, memory <= 5)}`;
    });
  }
}
