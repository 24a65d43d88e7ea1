// The files in dist/.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundleModule, bundlePage, bundleScript, linkScript, linkWasm, packWasm } from "./bundle.mjs";
import { filesUnder, step, write } from "./incremental.mjs";
import { Failure, root, runPackage, say } from "./shell.mjs";
import { compactFile, cratesFile, wasmFile } from "./wasm.mjs";

const readText = (path) => readFileSync(resolve(root, path), "utf8");

const { version } = JSON.parse(readText("package.json"));
const banner =
  `/*! Sumstep ${version} (MIT), with Lit (BSD-3-Clause), lzma1 (MIT) and a subset of STIX Two Math (OFL-1.1). ` +
  "See THIRD-PARTY-LICENSES.md in the package. */\n";

/** The byte order mark makes a browser read the file as UTF-8, whatever the host's page and server declare. */
const scriptFile = (script) => `\uFEFF${banner}${script}`;

function writeTypes() {
  runPackage("typescript", "tsc", ["-p", "tsconfig.package.json"]);
  // Only imports that end in .js resolve under every one of TypeScript's module settings.
  for (const file of filesUnder(join(root, "dist", "types"))) {
    write(file, readFileSync(file, "utf8").replace(/((?:from |import\()"\.[^"]*?)(?:\.[jt]s)?"/g, '$1.js"'));
  }
  write("dist/index.d.ts", 'export * from "./types/api.js";\n');
}

/** Builds the npm entry and its types. */
export function buildPackage() {
  const outputs = ["dist/index.js", "dist/index.d.ts", "dist/types"];
  return step(
    "package",
    { inputs: ["www", "build/wasm", "tsconfig.json", "tsconfig.package.json"], outputs },
    async () => {
      say("Bundling the package");
      const { code } = await bundleModule("www/api.ts");
      write("dist/index.js", `${linkWasm(packWasm(readFileSync(wasmFile)))}\n${code}`);
      writeTypes();
    },
  );
}

/** Puts other tags in place of the script and the stylesheet that Vite wrote into the page. */
function fillPage(html, { head, bodyEnd = "" }) {
  const bare = html.replace(/\s*<(?:script [^>]*src|link [^>]*href)="\.\/assets\/[^>]*>(?:<\/script>)?/g, "");
  const parts = /^(.*?)(<\/head>.*)(<\/body>.*)$/s.exec(bare);
  if (!parts) throw new Failure("index.html needs its </head> and </body> tags.");
  return parts[1] + head + parts[2] + bodyEnd + parts[3];
}

/** Names a file by its content, so that a host may cache it for ever. */
function writeAsset(extension, content) {
  const url = `assets/sumstep-${createHash("sha256").update(content).digest("hex").slice(0, 10)}.${extension}`;
  write(`dist/site/${url}`, content);
  return url;
}

function writeSite(page, worker, wasm) {
  const url = writeAsset("wasm", wasm);
  const script = writeAsset("js", scriptFile(linkScript({ main: page.code, worker, wasm: { url } })));
  const head = [
    `<link rel="stylesheet" href="${writeAsset("css", page.css)}">`,
    `<script defer src="${script}"></script>`,
    `<link rel="preload" href="${url}" as="fetch" crossorigin>`,
  ];
  write("dist/site/index.html", fillPage(page.html, { head: head.join("\n") }));
}

/** Builds the site, the embed and the one-file page. */
export function buildPages() {
  const outputs = ["dist/site", "dist/sumstep.embed.js", "dist/sumstep.html", "dist/THIRD-PARTY-LICENSES.md"];
  return step("pages", { inputs: ["www", "index.html", "build/wasm", "tsconfig.json"], outputs }, async () => {
    say("Bundling the site, the embed and the one-file page");
    const { code: worker } = await bundleScript("www/engine/worker.ts");
    const embed = await bundleScript("www/embed.ts");
    const page = await bundlePage("index.html");
    const bytes = readFileSync(wasmFile);
    const wasm = packWasm(bytes);
    // A quick build makes no compact module.
    const compact = existsSync(compactFile) ? { lzmaBase64: readFileSync(compactFile, "base64") } : wasm;

    writeSite(page, worker, bytes);
    const downloads = {
      "sumstep.embed.js": scriptFile(linkScript({ main: embed.code, worker, wasm: compact })),
      "sumstep.html": fillPage(page.html, {
        head: `<style>${page.css}</style>`,
        bodyEnd: `<script>${banner}${linkScript({ main: page.code, worker, wasm })}</script>`,
      }),
      "THIRD-PARTY-LICENSES.md": [
        page.licences,
        `## STIX Two Math (OFL-1.1)\n\n${readText("www/fonts/OFL.txt")}`,
        `## Rust crates\n\n${readText(cratesFile)}`,
      ].join("\n"),
    };
    for (const [name, content] of Object.entries(downloads)) {
      write(`dist/${name}`, content);
      write(`dist/site/${name}`, content);
    }
  });
}
