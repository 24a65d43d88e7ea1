// TypeScript to single scripts. www/engine/linked.d.ts declares the two names that are linked in here.
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { root } from "./shell.mjs";

const licenceFile = "licences.md";

/** lzma1's `decompress` drags in its encoder, three quarters of its size. */
const withoutLzmaEncoder = {
  name: "without-lzma-encoder",
  transform: (_, id) => (id.endsWith("lzma1/lib/encoder.js") ? "export class Encoder {}" : undefined),
};

async function bundle(options) {
  const result = await build({
    root,
    base: "./",
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [withoutLzmaEncoder],
    build: {
      write: false,
      target: "es2022",
      // For older browsers, light-dark() would be rewritten to variables that ignore an inherited colour scheme.
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
      cssCodeSplit: false,
      assetsInlineLimit: () => true,
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      license: { fileName: licenceFile },
      ...options,
    },
  });
  const { output } = [result].flat()[0];
  const asset = (ending) => String(output.find(({ fileName }) => fileName.endsWith(ending))?.source ?? "");
  const { code } = output.find(({ type }) => type === "chunk");
  return { code, html: asset(".html"), css: asset(".css"), licences: asset(licenceFile) };
}

/** One readable ES module. */
export function bundleModule(entry) {
  return bundle({
    lib: { entry, formats: ["es"] },
    minify: false,
    rolldownOptions: { output: { codeSplitting: false } },
  });
}

/** One minified classic script, which leaves its exports in the variable `bundled`. */
export function bundleScript(entry) {
  return bundle({ lib: { entry, formats: ["iife"], name: "bundled" } });
}

/** A page's markup, its one classic script and its one stylesheet. */
export function bundlePage(input) {
  return bundle({ rolldownOptions: { input, output: { format: "iife" } } });
}

/** A module in the form that a script carries inside it. */
export function packWasm(bytes) {
  return { gzipBase64: gzipSync(bytes, { level: 9 }).toString("base64") };
}

/** Defines `linkedWasm`, as `packWasm`'s result or as `{ url }`. */
export function linkWasm(wasm) {
  return `const linkedWasm = ${JSON.stringify(wasm)};`;
}

/**
 * A classic script that runs `main` in a page and `worker` in a worker. The worker's code stays one self-contained
 * function, so that the page can also make a blob of its text, or call it where no worker is allowed.
 */
export function linkScript({ main, worker, wasm }) {
  const script = `(() => {
"use strict";
function linkedWorker(port) {
"use strict";
${worker}
bundled.start(port);
}
if (typeof importScripts === "function") return linkedWorker(self);
if (typeof document === "undefined") return;
${linkWasm(wasm)}
${main}
})();
`;
  // These would end or derail a <script> element that the text is placed in.
  return script.replace(/<(?=\/script|!--)/gi, "\\x3C");
}
