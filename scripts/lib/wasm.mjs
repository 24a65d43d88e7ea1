// Rust to build/wasm/: the module, and the glue that TypeScript imports as "#wasm".
import { cpSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { step, write } from "./incremental.mjs";
import { setUpRust, wasmTarget } from "./setup.mjs";
import { outputOf, root, run, runPackage, say } from "./shell.mjs";

const wasmFolder = join(root, "build", "wasm");
export const wasmFile = join(wasmFolder, "sumstep_bg.wasm");
export const cratesFile = join(wasmFolder, "crates.md");

function compile(profile) {
  // Panic locations would otherwise carry this machine's folders into the module.
  const remapped = [
    [resolve(root), "."],
    [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "cargo"],
    [outputOf("rustc", ["--print", "sysroot"]), "rust"],
  ].map(([from, to]) => `--remap-path-prefix=${from}=${to}`);
  const flags = `target.${wasmTarget}.rustflags=${JSON.stringify(remapped)}`;
  // Either variable would replace those flags and the ones in .cargo/config.toml.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
  const library = ["--lib", "--crate-type", "cdylib", "--target", wasmTarget];
  run("cargo", ["rustc", ...library, "--profile", profile, "--config", flags], { env });

  const metadata = JSON.parse(outputOf("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  return join(metadata.target_directory, wasmTarget, profile, "sumstep.wasm");
}

/** A Markdown list of the crates that are linked in, with their licences. */
function listCrates() {
  const tree = ["tree", "--target", wasmTarget, "--edges", "normal,no-proc-macro", "--prefix", "none", "--no-dedupe"];
  const [, ...crates] = outputOf("cargo", [...tree, "--format=- {p} ({l}) {r}"]).split("\n");
  return `${[...new Set(crates)].sort().join("\n")}\n`;
}

/** Builds the module. A quick one keeps its function names, for stack traces. */
export async function buildWasm({ quick }) {
  setUpRust();
  const profile = quick ? "quick" : "release";
  const compiled = compile(profile);
  // Each profile has its own folder, so that a quick build does not cost the next release its wasm-opt.
  const folder = join(root, "build", profile);
  await step(profile, { inputs: [compiled], outputs: [folder] }, () => {
    const glue = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
    const strip = quick ? [] : ["--remove-name-section", "--remove-producers-section"];
    run("wasm-bindgen", [...glue, ...strip, "--out-dir", folder, compiled]);
    if (quick) return;
    say("Optimising with wasm-opt");
    const module = join(folder, "sumstep_bg.wasm");
    runPackage("binaryen", "wasm-opt", ["-O2", module, "-o", module]);
  });
  rmSync(wasmFolder, { recursive: true, force: true });
  cpSync(folder, wasmFolder, { recursive: true });
  write(cratesFile, listCrates());
}
