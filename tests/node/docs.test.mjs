// The code in the README and docs/api.md runs, and gives the values in its comments.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as sumstep from "sumstep";
import ts from "typescript";
import { programOf } from "../snippets.mjs";

/** A statement with its value in a comment: JSON, or a number cut short with "…". */
const claimPattern = /^\s*(?:console\.log)?(.+); \/\/ (-?\d\S*|true|false|["[].*)$/gm;

function assertShown(actual, shown, code) {
  const cut = /^(-?\d+\.(\d+))…(e-?\d+)?$/.exec(shown);
  if (!cut) return assert.deepEqual(actual, JSON.parse(shown), `${code} is ${JSON.stringify(actual)}`);
  const [, digits, decimals, exponent = ""] = cut;
  const lastPlace = 10 ** -decimals.length * Number(`1${exponent}`);
  assert.ok(Math.abs(actual - Number(digits + exponent)) < lastPlace, `${code} is ${actual}, not ${shown}`);
}

for (const page of ["README.md", "docs/api.md"]) {
  test(`the code in ${page} gives the values that it shows`, async () => {
    const program = programOf(page);
    const recording = program
      .replace(claimPattern, (_, code, shown) => `seen.push([${code}, ...${JSON.stringify([shown, code])}]);`)
      .replaceAll('from "sumstep"', `from "${import.meta.resolve("sumstep")}"`);
    const code = ts.transpile(`export const seen = [];\n${recording}`, { target: "es2022", module: "es2022" });
    const { seen } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
    assert.notEqual(seen.length, 0);
    assert.equal(seen.length, program.match(/; \/\/ /g).length, "a value in a comment was not checked");
    for (const claim of seen) assertShown(...claim);
  });
}

test("docs/api.md uses every export", () => {
  const program = programOf("docs/api.md");
  const isUsed = (name) => program.includes(`${name}(`) || program.includes(`instanceof ${name}`);
  assert.deepEqual(
    Object.keys(sumstep).filter((name) => !isUsed(name)),
    [],
  );
});
