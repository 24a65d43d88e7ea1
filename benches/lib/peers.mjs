// Finding and starting the other programs. If R or NumPy is missing, that is reported, and it is undefined.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Failure, outputOf, root, run, say } from "../../scripts/lib/shell.mjs";

export const benches = join(root, "benches");
const require = createRequire(import.meta.url);

function missing(name, remedy) {
  console.log(`\n${name} is missing, so that comparison is left out. ${remedy}`);
}

/** The folder of one of the packages in benches/package.json, which are installed on first use. */
export function findPackage(name) {
  const folder = join(benches, "node_modules", name);
  if (!existsSync(folder)) {
    say("Installing the peers in benches/");
    run("npm", ["install", "--prefix", benches, "--ignore-scripts", "--no-audit", "--no-fund"], {
      shell: process.platform === "win32",
      remedy: "Check the connection to the npm registry.",
    });
  }
  return folder;
}

/** Writes the input that another program is about to read, and gives its path. */
export function handOver(content) {
  const path = join(root, "build", "bench-input");
  mkdirSync(join(root, "build"), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/**
 * Starts a program that answers each line "COUNT TASK PATH" with a line of JSON, `{ ms, answer }`.
 * A count of 0 has it load the file, untimed.
 */
export function startProgram(program, args) {
  const env = { ...process.env, OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" };
  const child = spawn(program, args, { cwd: root, env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask(request) {
    child.stdin.write(`${request}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Failure(`${program} stopped while it was asked: ${request}`);
    return JSON.parse(value);
  }
  return {
    async side(task, content) {
      const path = handOver(content);
      await ask(`0 ${task} ${path}`);
      return (count) => ask(`${count} ${task} ${path}`);
    },
    stop: () => child.stdin.end(),
  };
}

export function startSkat() {
  const program = process.env.RSCRIPT ?? "Rscript";
  const remedy = 'Install R and run `install.packages("SKAT")`, or set RSCRIPT to an Rscript that has it.';
  if (outputOf(program, ["-e", "library(SKAT)"]) === undefined) return missing("R's SKAT", remedy);
  return startProgram(program, [join(benches, "peers", "skat.R")]);
}

export function startNumpy() {
  const program = process.env.PYTHON ?? "python3";
  const remedy = "Run `pip install numpy`, or set PYTHON to a Python that has it.";
  if (outputOf(program, ["-c", "import numpy"]) === undefined) return missing("numpy", remedy);
  return startProgram(program, [join(benches, "peers", "loadtxt.py")]);
}

export async function loadRaremetal() {
  const folder = findPackage("raremetal.js");
  // Its bundle names `window`, which webR would take for a browser.
  globalThis.window = globalThis;
  const { stats } = require(folder);
  delete globalThis.window;
  // Outside a page it fails to load the wasm of its VT test, which SKAT does not use.
  await once(process, "unhandledRejection");
  return stats;
}

export async function startWebR() {
  findPackage("webr");
  const { WebR } = await import("webr");
  const webR = new WebR({ interactive: false });
  await webR.init();
  await webR.evalRVoid(readFileSync(join(benches, "peers", "analyses.R"), "utf8"));
  return webR;
}

/** Lists of numbers end to end, as R's `readBin` takes them. */
export const packed = (lists) => Buffer.concat(lists.map((list) => new Uint8Array(Float64Array.from(list).buffer)));
