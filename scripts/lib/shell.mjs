// Running other programs, and saying what is going on.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The project's top folder. */
export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A failure whose message says all that the reader needs, so that no stack is printed. */
export class Failure extends Error {}

/** Progress goes to stderr, which keeps the output of `npm pack --json` readable. */
export function say(message) {
  console.error(message);
}

/** Runs a program in the project's folder, and fails with `remedy` unless it succeeds. */
export function run(program, args, { remedy, ...options } = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status === 0) return;
  const cause = `\`${[program, ...args].join(" ")}\` failed${error ? ` (${error.code})` : ""}.`;
  throw new Failure(remedy ? `${cause}\n${remedy}` : cause);
}

/** As `run`, beside whatever else is running. */
export async function runAlongside(program, args, options) {
  const [status] = await once(spawn(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }), "close");
  if (status !== 0) throw new Failure(`\`${[program, ...args].join(" ")}\` failed.`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs an npm package's command through Node, which needs no shell on Windows. */
export function runPackage(name, command, args, options) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, bin[command] ?? bin), ...args], options);
}

/** The full path of a program on PATH, or undefined. */
export function findProgram(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, file)).find((path) => existsSync(path));
}

/** Makes the programs in `folder` the first that this process and its children find. */
export function prependToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/** Runs a script's body, and reports a `Failure` or a wrong option by its message alone. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof Failure || error.code?.startsWith?.("ERR_PARSE_ARGS"))) throw error;
    say(`\n${error.message}`);
    process.exitCode = 1;
  }
}
