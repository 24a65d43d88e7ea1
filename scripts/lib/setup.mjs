// Installs what is missing. Tools go to a cache outside the checkout, which every checkout shares.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Failure, findProgram, outputOf, prependToPath, root, run, say } from "./shell.mjs";

export const wasmTarget = "wasm32-unknown-unknown";

const condaRustVersion = "1.96.0";
const toolCache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sumstep");

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));

function hasLockedPackages() {
  const locked = Object.entries(readJson("package-lock.json").packages);
  return locked.every(
    ([path, { version, optional }]) =>
      path === "" ||
      optional ||
      (existsSync(join(root, path, "package.json")) && readJson(path, "package.json").version === version),
  );
}

/** Makes sure of the npm packages. With `install: false`, for use inside npm's own install, it only checks. */
export function setUpPackages({ install = true } = {}) {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Failure(`Node ${process.versions.node} is too old. Install 20.19 or later from https://nodejs.org.`);
  }
  if (!install) {
    if (existsSync(join(root, "node_modules", "vite"))) return;
    throw new Failure("The build needs the development packages. Run `npm ci --include=dev` first.");
  }
  if (hasLockedPackages()) return;
  say("Installing the npm packages");
  // Without --ignore-scripts, `prepare` would start a second build inside this one.
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
    shell: process.platform === "win32",
    remedy: "Check the connection to the npm registry, then run `npm ci` by hand.",
  });
}

function hasWasmTarget() {
  const folder = outputOf("rustc", ["--print", "target-libdir", "--target", wasmTarget]);
  return folder !== undefined && existsSync(folder);
}

function setUpWasmTarget() {
  if (hasWasmTarget()) return;
  const remedy = `Install Rust from https://rustup.rs, then run \`rustup target add ${wasmTarget}\`.`;
  const prefix = join(toolCache, `rust-${condaRustVersion}`);
  prependToPath(process.platform === "win32" ? join(prefix, "Library", "bin") : join(prefix, "bin"));
  if (hasWasmTarget()) return;

  if (findProgram("micromamba")) {
    say(`Installing Rust ${condaRustVersion} with its WebAssembly target in ${prefix}`);
    const packages = [`rust=${condaRustVersion}`, `rust-std-${wasmTarget}=${condaRustVersion}`];
    run("micromamba", ["create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", ...packages], { remedy });
  } else if (findProgram("rustup")) {
    say("Adding Rust's WebAssembly target");
    run("rustup", ["target", "add", wasmTarget], { remedy, timeout: 600_000 });
  }
  if (!hasWasmTarget()) throw new Failure(`Rust's WebAssembly target is missing.\n${remedy}`);
}

/** The command must be of exactly the version of the crate that it writes glue for. */
function setUpWasmBindgen() {
  const [, version] = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"));
  const isReady = () => outputOf("wasm-bindgen", ["--version"])?.split(" ")[1] === version;
  if (isReady()) return;
  const prefix = join(toolCache, `wasm-bindgen-${version}`);
  prependToPath(join(prefix, "bin"));
  if (isReady()) return;

  say(`Installing wasm-bindgen ${version} in ${prefix} (about two minutes, once)`);
  const install = ["install", "wasm-bindgen-cli", "--version", version, "--locked"];
  run("cargo", [...install, "--debug", "--quiet", "--force", "--root", prefix], {
    remedy: `Check the connection to crates.io, then run \`cargo ${install.join(" ")}\` by hand.`,
  });
}

/** Puts a Rust with the WebAssembly target, and wasm-bindgen, on this process's PATH. */
export function setUpRust() {
  setUpWasmTarget();
  setUpWasmBindgen();
}

/** Makes sure that `cargo <command>` exists, which a minimal Rust installation leaves out. */
export function setUpCargoCommand(command, component) {
  if (outputOf("cargo", [command, "--version"])) return;
  say(`Adding ${component}`);
  run("rustup", ["component", "add", component], {
    remedy: `Install ${component} in the way that you installed Rust.`,
  });
}
