// Names stay text in every export. `npm run check:exports` goes further, and compiles and runs the exports.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, exportCsv, exportScript, init, solve } from "../../dist/index.js";
import { awkwardNames, awkwardProblems, hardProblems } from "./export-cases.mjs";

await init();

const problems = Object.values(awkwardProblems);

function parseCsv(text) {
  const rows = [[]];
  for (const [, cell, end] of text.matchAll(/("(?:[^"]|"")*"|[^",\r\n]*)(,|\r\n)/gy)) {
    rows.at(-1).push(cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell);
    if (end !== ",") rows.push([]);
  }
  return rows.slice(0, -1);
}

/** A script's strings, and its code without them or its comments. */
function parseScript(script) {
  const strings = [];
  const code = script.replace(/#.*|"""[^]*?"""|"(?:\\.|[^"\\\n])*"/g, (token) => {
    const json = token.replace(/\\(?:U0000(\w{4})|.)/g, (escape, digits) => (digits ? `\\u${digits}` : escape));
    if (/^"(?!"")/.test(token)) strings.push(JSON.parse(json));
    return "";
  });
  return { strings, code };
}

test("a CSV has a row for each variant, with the numbers unrounded", () => {
  // Without LD or n, the joint effects are the marginal ones.
  const cohort = { variants: ["a", "b"], estimates: [0.123456789, -2], se: [1, 4], ld: "1 0\n0 1", ldN: "own" };
  const [header, ...rows] = parseCsv(exportCsv({ problem: { version: 1, analysis: "jointEffects", cohort } }));
  const column = (name) => rows.map((row) => row[header.indexOf(name)]);
  assert.deepEqual(["name", "joint.estimates", "joint.se"].map(column), [
    ["a", "b"],
    ["0.123456789", "-2"],
    ["1", "4"],
  ]);
});

test("a CSV is a rectangle that holds every number of the result", () => {
  const numbersIn = (value) =>
    typeof value === "object"
      ? Object.values(value ?? {}).flatMap(numbersIn)
      : typeof value === "number"
        ? [value]
        : [];
  for (const [name, problem] of Object.entries(hardProblems)) {
    const rows = parseCsv(exportCsv({ problem }));
    assert.equal(new Set(rows.map((row) => row.length)).size, 1, name);
    const cells = rows.flat().filter((cell) => /^-?\d/.test(cell));
    assert.deepEqual(cells.sort(), numbersIn(solve(problem)).map(String).sort(), name);
  }
});

test("no cell of a CSV is a formula", () => {
  for (const problem of problems) {
    const cells = parseCsv(exportCsv({ problem })).flat();
    const formulas = cells.filter((cell) => /^\s*[=+\-@]/.test(cell) && Number.isNaN(Number(cell)));
    assert.deepEqual(formulas, [], problem.analysis);
  }
  const names = parseCsv(exportCsv({ problem: awkwardProblems["names-joint"] })).map(([name]) => name);
  assert.deepEqual(names.slice(1, 7), ["<b>x</b>", "a_b$c", "'=1+1", "x|y", "Zoë 東京", '");stop("run']);
});

for (const language of ["r", "python"]) {
  test(`names stand only in the strings and comments of a script in ${language}`, () => {
    for (const problem of problems) {
      const script = exportScript({ problem, language });
      assert.doesNotMatch(parseScript(script).code, /stop|quit|<b>|a_b|=1\+1|x\|y|東|input|["\\]/, problem.analysis);
      assert.doesNotMatch(script.split("\n", 2).join(), /coding/);
    }
    const problem = awkwardProblems["names-joint"];
    const { strings } = parseScript(exportScript({ problem, language }));
    for (const name of [...awkwardNames, problem.cohort.name]) assert.ok(strings.includes(name), name);
  });

  test(`every analysis has a script in ${language}, with no gaps`, () => {
    for (const [name, problem] of Object.entries(hardProblems)) {
      const script = exportScript({ problem, language });
      assert.match(script, /^\s*compare\("/m, name);
      assert.doesNotMatch(script, /undefined|NaN|\[object|^#(if|else|end|use)/m, name);
    }
  });
}

const markup = {
  html: { raw: /<b>|<i>/, escaped: "&lt;b&gt;x&lt;/b&gt;" },
  markdown: { raw: /<b>|<i>|a_b|x\|y|!\[i|c`d|\$x_1/, escaped: "a\\_b\\$c" },
  latex: { raw: /<b>|a_b|x\|y|\\input|100%|\$x_1|東|\\end\{document\}[^]+\\end/, escaped: "a\\_b\\$c" },
};

for (const [format, { raw, escaped }] of Object.entries(markup)) {
  test(`names stay text in ${format}`, () => {
    for (const problem of problems) {
      assert.doesNotMatch(explain({ problem, format, standalone: true }), raw, problem.analysis);
    }
    assert.ok(explain({ problem: awkwardProblems["names-joint"], format }).includes(escaped));
  });
}

test("a wrong request for an export names its field", () => {
  const [problem] = problems;
  for (const [call, field] of [
    [() => exportScript({ problem, language: "julia" }), "language"],
    [() => exportCsv({ problem, digits: 3 }), "digits"],
    [() => exportCsv(problem), "problem"],
  ]) {
    assert.throws(call, { name: "SumstepError", field });
  }
});
