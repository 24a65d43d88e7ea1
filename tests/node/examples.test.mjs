// What must hold of every built-in example: its formulas can be set, and the embed's module agrees with the package's.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as compactCore from "#wasm";
import { decompress } from "lzma1";
import { explain, init, solve } from "../../dist/index.js";
import { loadExamples } from "../../scripts/lib/examples.mjs";
import { compactFile } from "../../scripts/lib/wasm.mjs";

await init();
const examples = Object.entries(await loadExamples());

function glyphsOfFont() {
  const recipe = readFileSync(new URL("../../www/fonts/subset.sh", import.meta.url), "utf8");
  const ranges = [...recipe.matchAll(/^\w+=([\dA-F,-]+)$/gm)].flatMap(([, list]) => list.split(","));
  return ranges.map((range) => range.split("-").map((end) => parseInt(end, 16)));
}

/** The code point that a browser draws for a lone letter in `<mi>`. */
function italic(letter) {
  if (letter === "h") return 0x210e;
  const [first, start] = /[A-Z]/.test(letter) ? ["A", 0x1d434] : /[a-z]/.test(letter) ? ["a", 0x1d44e] : ["α", 0x1d6fc];
  return start + letter.codePointAt(0) - first.codePointAt(0);
}

test("formulas have no empty part, and use only glyphs that the font has", () => {
  const ranges = glyphsOfFont();
  const faults = new Set();
  for (const [name, problem] of examples) {
    const tokens = [...explain({ problem, format: "html" }).matchAll(/<(mi|mn|mo|mtext)\b([^>]*)>([^<]*)</g)];
    assert.ok(tokens.length > 0, name);
    for (const [, tag, attributes, text] of tokens) {
      if (!text.trim()) faults.add(`an empty <${tag}> in ${name}`);
      const isItalic = tag === "mi" && !attributes && /^[A-Za-zα-ω]$/.test(text);
      for (const character of text.replace(/&[lg]t;/g, "<")) {
        const code = isItalic ? italic(character) : character.codePointAt(0);
        if (!ranges.some(([from, to = from]) => from <= code && code <= to)) faults.add(character);
      }
    }
  }
  assert.deepEqual([...faults], []);
});

test("the embed's module gives the package's results", { skip: !existsSync(compactFile) && "a quick build" }, () => {
  compactCore.initSync({ module: decompress(readFileSync(compactFile)) });
  for (const [name, problem] of examples) {
    assert.deepEqual(JSON.parse(compactCore.call("solve", JSON.stringify(problem))), solve(problem), name);
  }
});
