// `npm run check:exports [-- NAME…]`: compiles the exported LaTeX, runs the exported scripts, and compares what they
// print with Sumstep. It needs a built dist/, pdflatex, Rscript, and python3 with NumPy and SciPy.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { explain, exportScript, init } from "../dist/index.js";
import { awkwardProblems, hardProblems } from "../tests/node/export-cases.mjs";
import { loadExamples } from "./lib/examples.mjs";
import { write } from "./lib/incremental.mjs";
import { Failure, main, root, say } from "./lib/shell.mjs";

const folder = join(root, "build", "exports");

/** What a program prints for a file, and its last words if it fails. */
function outputFor(file, text, program, ...options) {
  write(join(folder, file), text);
  const { status, stdout, stderr, error } = spawnSync(program, [...options, file], { cwd: folder, encoding: "utf8" });
  if (error) throw new Failure(`${program} could not be run (${error.code}). Install it, and put it on PATH.`);
  return { stdout, stderr, faults: status === 0 ? [] : [(stdout + stderr).slice(-600)] };
}

function checkLatex(name, problem) {
  const options = ["-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape"];
  const { stdout, faults } = outputFor(`${name}.tex`, explain({ problem, format: "latex" }), "pdflatex", ...options);
  return { count: 1, faults: [...faults, ...(stdout.match(/^(Overfull|Missing character).*/gm) ?? [])] };
}

function agrees(quantity, here, sumstep, label) {
  if (Number.isNaN(here) || Number.isNaN(sumstep)) return Object.is(here, sumstep);
  const simulationError = /^simulated, SE (.*)%/.exec(label)?.[1];
  // Sumstep's own minP, VT and metaUSAT are good to 2%.
  const ownError = quantity.startsWith("skatO") ? 0 : 0.02;
  const relative = simulationError ? (4 * simulationError) / 100 + ownError : 0;
  // A maximum is found to only half of the digits.
  const exact = /^(mismatch|expected|standardizedDifference)$/.test(quantity) ? 1e-5 : 1e-7;
  const absolute = /\bp$/.test(quantity) ? 0 : exact / 100;
  return Math.abs(here - sumstep) <= (relative + exact) * Math.abs(sumstep) + absolute;
}

function checkScript(file, script, program) {
  const { stdout, stderr, faults } = outputFor(file, script, program);
  if (stderr && !faults.length) faults.push(stderr);
  const number = String.raw`(-?\d\S*|NA|nan)`;
  const rows = [...stdout.matchAll(new RegExp(String.raw`^([\w.]+) +${number} +${number}  (.*)`, "gm"))];
  for (const [line, quantity, here, sumstep, label] of rows) {
    if (!agrees(quantity, Number(here), Number(sumstep), label)) faults.push(line);
  }
  const selections = /Selected here: (.*)\nBy Sumstep: {4}(.*)/.exec(stdout);
  if (selections && selections[1].trim() !== selections[2].trim()) faults.push(selections[0]);
  if (!selections && !rows.length) faults.push("It printed no values.");
  if (/ (-?inf|NaN) /i.test(stdout.replaceAll("nan", ""))) faults.push("It printed a value that is not finite.");
  return { count: rows.length, faults };
}

const checks = {
  latex: checkLatex,
  r: (name, problem) => checkScript(`${name}.R`, exportScript({ problem, language: "r" }), "Rscript"),
  python: (name, problem) => checkScript(`${name}.py`, exportScript({ problem, language: "python" }), "python3"),
};

await main(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
  await init();
  const examples = await loadExamples();
  const problems = Object.entries({ ...examples, ...awkwardProblems, ...hardProblems }).filter(
    ([name]) => !positionals.length || positionals.some((part) => name.includes(part)),
  );
  let failures = 0;
  for (const kind of Object.keys(checks).filter((kind) => kind === (values.only ?? kind))) {
    let total = 0;
    for (const [name, problem] of problems) {
      const { count, faults } = checks[kind](name, problem);
      total += count;
      failures += Math.sign(faults.length);
      if (faults.length) say(`${name} (${kind}):\n${faults.join("\n")}\n`);
    }
    say(`${kind}: ${problems.length} problems, ${total} ${kind === "latex" ? "documents" : "values compared"}`);
  }
  if (failures) throw new Failure(`${failures} exports are at fault. They are in build/exports/.`);
});
