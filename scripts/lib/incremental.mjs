// Skips a build step whose inputs and outputs are as it last left them.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { root } from "./shell.mjs";

/** The files at or under a path, in a fixed order. */
export function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** Writes a file, and the folders above it. */
export function write(path, content) {
  const file = resolve(root, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap((path) => filesUnder(resolve(root, path)))) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** Clears `outputs` and calls `make`, unless nothing has changed. The scripts and packages are always inputs. */
export async function step(name, { inputs, outputs }, make) {
  const stamp = join(root, "build", "stamps", name);
  const inputsBefore = fingerprint([...inputs, "scripts", "package.json", "package-lock.json"]);
  const state = () => `${inputsBefore} ${fingerprint(outputs)}`;
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === state()) return;
  for (const path of outputs) rmSync(resolve(root, path), { recursive: true, force: true });
  await make();
  write(stamp, state());
}
