// page.mjs and worker.mjs, linked as the embed is.
import { readFileSync } from "node:fs";
import { bundleScript, linkScript, packWasm } from "../../../scripts/lib/bundle.mjs";
import { wasmFile } from "../../../scripts/lib/wasm.mjs";
import { test as siteTest } from "../support.mjs";

let linked;

async function link() {
  const main = await bundleScript("tests/browser/plumbing/page.mjs");
  const worker = await bundleScript("tests/browser/plumbing/worker.mjs");
  return linkScript({ main: main.code, worker: worker.code, wasm: packWasm(readFileSync(wasmFile)) });
}

/** A page that loads the script from `folder`, and the script, by file name. */
export async function plumbingFiles(folder = "") {
  return {
    "index.html": `<!doctype html><meta charset="utf-8"><script src="${folder}plumbing.js"></script>`,
    "plumbing.js": await (linked ??= link()),
  };
}

/** Its `page` is already open, with the global `plumbing`. */
export const test = siteTest.extend({
  async page({ page, host }, use) {
    await page.goto(await host({ files: await plumbingFiles() }));
    await use(page);
  },
});
