// Rust to build/wasm/: the module, and the glue that TypeScript imports as "#wasm".
import { cpSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { step, write } from "./incremental.mjs";
import { setUpRust, wasmTarget } from "./setup.mjs";
import { Failure, outputOf, root, run, runAlongside, runPackage, say } from "./shell.mjs";

const wasmFolder = join(root, "build", "wasm");
export const wasmFile = join(wasmFolder, "sumstep_bg.wasm");
export const compactFile = join(wasmFolder, "compact.wasm.lzma");
export const cratesFile = join(wasmFolder, "crates.md");

async function compile(profile, features = []) {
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
  await runAlongside("cargo", ["rustc", ...library, ...features, "--profile", profile, "--config", flags], { env });

  const metadata = JSON.parse(outputOf("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  return join(metadata.target_directory, wasmTarget, profile, "sumstep.wasm");
}

/** A Markdown list of the crates that are linked in, with their licences. */
function listCrates() {
  const tree = ["tree", "--target", wasmTarget, "--edges", "normal,no-proc-macro", "--prefix", "none", "--no-dedupe"];
  const [, ...crates] = outputOf("cargo", [...tree, "--format=- {p} ({l}) {r}"]).split("\n");
  return `${[...new Set(crates)].sort().join("\n")}\n`;
}

/** Binds a compiled module in a folder of the profile's own, and lets `finish` change it there. */
async function bind(profile, compiled, finish) {
  const folder = join(root, "build", profile);
  await step(profile, { inputs: [compiled], outputs: [folder] }, async () => {
    const glue = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
    run("wasm-bindgen", [...glue, "--remove-producers-section", "--out-dir", folder, compiled]);
    await finish?.(join(folder, "sumstep_bg.wasm"));
  });
  return folder;
}

function optimise(module) {
  say("Optimising with wasm-opt");
  runPackage("binaryen", "wasm-opt", ["-O2", "--strip-debug", module, "-o", module]);
}

/** Like functions pack best side by side. Optimising would make the module shorter, but no smaller once packed. */
async function pack(module) {
  say("Packing the embed's module");
  runPackage("binaryen", "wasm-opt", ["--reorder-functions-by-name", "--strip-debug", module, "-o", module]);
  const { compress } = await import("lzma1");
  write(`${module}.lzma`, compress(readFileSync(module), 8));
}

function publish(folder) {
  rmSync(wasmFolder, { recursive: true, force: true });
  cpSync(folder, wasmFolder, { recursive: true });
  write(cratesFile, listCrates());
}

/** Builds the module, and a compact one for the embed. A quick build makes one, which keeps its function names. */
export async function buildWasm({ quick }) {
  setUpRust();
  if (quick) return publish(await bind("quick", await compile("quick")));
  const compiled = await Promise.all([compile("release"), compile("compact", ["--no-default-features"])]);
  const folders = [await bind("release", compiled[0], optimise), await bind("compact", compiled[1], pack)];
  const [glue, compactGlue] = folders.map((folder) => readFileSync(join(folder, "sumstep.js"), "utf8"));
  if (glue !== compactGlue) throw new Failure("The release and compact modules must have the same exports.");
  publish(folders[0]);
  cpSync(join(folders[1], "sumstep_bg.wasm.lzma"), compactFile);
}
