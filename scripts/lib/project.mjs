// The whole build, as `npm start`, `npm run build` and `npm test` share it.
import { existsSync } from "node:fs";
import { Failure } from "./shell.mjs";
import { printSizes } from "./sizes.mjs";
import { buildWasm, wasmFile } from "./wasm.mjs";

/** `--quick` leaves out link-time optimisation and wasm-opt. `--web` keeps the last wasm, and runs no Rust. */
export const buildOptions = { quick: { type: "boolean" }, web: { type: "boolean" } };

/** Brings build/wasm up to date. */
export async function buildCore({ quick, web }) {
  if (!web) await buildWasm({ quick });
  else if (!existsSync(wasmFile)) throw new Failure("--web needs the wasm of an earlier build. Run once without it.");
}

/** Brings dist/ up to date with build/wasm and www/. */
export async function buildOutputs() {
  // Imported late, since it needs packages that set-up may only just have installed.
  const { buildPackage, buildPages } = await import("./outputs.mjs");
  await buildPackage();
  await buildPages();
  printSizes();
}
