// The public API against the answers in tests/cases, each of which names its independent source.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { describe, test } from "node:test";
import * as sumstep from "../../dist/index.js";

const folder = new URL("../cases/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "utf8");

/** `got` may have keys that `want` lacks. A logarithm's error is absolute, since that is p's relative error. */
function assertIncludes(got, want, tolerance, path) {
  if (want === "(absent)") return assert.equal(got, undefined, `${path} should be left out`);
  if (typeof want === "number") {
    const allowed = path.includes("log10P") ? tolerance - 1e-11 * want : tolerance * Math.max(1, Math.abs(want));
    return assert.ok(typeof got === "number" && Math.abs(got - want) <= allowed, `${path} is ${got}, not ${want}`);
  }
  if (want === null || typeof want !== "object") return assert.equal(got, want, `${path} is ${got}, not ${want}`);
  assert.ok(got, `${path} is missing`);
  if (Array.isArray(want)) assert.equal(got.length, want.length, `${path} has the wrong length`);
  for (const key of Object.keys(want)) assertIncludes(got[key], want[key], tolerance, `${path}.${key}`);
}

function check({ call, input, file, expect, tolerance = 1e-7, notes = [], absentNotes = [], refuse }) {
  const run = () => sumstep[call](file ? read(file) : input);
  if (refuse) {
    return assert.throws(run, (error) => {
      assert.equal(error.name, "SumstepError");
      assert.ok(error.field.startsWith(refuse.field ?? ""), `the field is ${error.field}`);
      assert.match(error.message, new RegExp(refuse.mentions ?? ".", "i"));
      return true;
    });
  }
  const result = run();
  assertIncludes(result, expect, tolerance, "result");
  const codes = result.notes?.map((note) => note.code) ?? [];
  for (const code of notes) assert.ok(codes.includes(code), `the note ${code} is missing`);
  for (const code of absentNotes) assert.ok(!codes.includes(code), `the note ${code} is needless`);
}

await sumstep.init();
for (const name of readdirSync(folder)) {
  describe(name, () => {
    for (const entry of JSON.parse(read(name))) test(entry.name, () => check(entry));
  });
}
