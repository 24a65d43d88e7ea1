// What each output weighs.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { filesUnder } from "./incremental.mjs";
import { Failure, root, say } from "./shell.mjs";

// The promise is 450 kB, and GNU gzip packs base64 up to 1% worse than Node does.
const embedLimit = 445_500;
const dist = join(root, "dist");

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

/** Prints each output's size, as it is and gzipped. */
export function printSizes() {
  for (const path of ["site/assets", "index.js", "sumstep.html", "sumstep.embed.js"]) {
    for (const file of filesUnder(join(dist, path))) {
      const bytes = readFileSync(file);
      const sizes = [bytes, gzipSync(bytes)].map(({ length }) => kilobytes(length).padStart(11));
      say(`${relative(root, file).padEnd(42)}${sizes.join("")} gzipped`);
    }
  }
}

/** Fails if the embed is over its limit. */
export function checkEmbedSize() {
  const { length } = gzipSync(readFileSync(join(dist, "sumstep.embed.js")));
  const verdict = `The embed gzips to ${kilobytes(length)}; its limit is ${kilobytes(embedLimit)}.`;
  if (length > embedLimit) throw new Failure(verdict);
  say(verdict);
}
