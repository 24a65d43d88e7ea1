// npm test [-- STAGE...] [--quick | --web]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findChromium } from "./lib/browsers.mjs";
import { filesUnder } from "./lib/incremental.mjs";
import { buildCore, buildOptions, buildOutputs } from "./lib/project.mjs";
import { setUpCargoCommand, setUpPackages, setUpRust, wasmTarget } from "./lib/setup.mjs";
import { Failure, main, root, run, runPackage, say } from "./lib/shell.mjs";
import { checkEmbedSize } from "./lib/sizes.mjs";

const visible = { stdio: "inherit" };
const cargo = (...args) => run("cargo", args, visible);

/** Calls `action` the first time only; later callers share its outcome. */
function once(action) {
  let outcome;
  return () => (outcome ??= Promise.resolve().then(action));
}

function stagesFor(options) {
  const rust = once(setUpRust);
  const core = once(() => buildCore(options));
  const dist = once(() => core().then(buildOutputs));
  return {
    async rustfmt() {
      await rust();
      setUpCargoCommand("fmt", "rustfmt");
      cargo("fmt", "--check");
    },
    async clippy() {
      await rust();
      setUpCargoCommand("clippy", "clippy");
      cargo("clippy", "--all-targets", "--", "-D", "warnings");
      cargo("clippy", "--target", wasmTarget, "--lib", "--test", "wasm", "--", "-D", "warnings");
    },
    prettier() {
      runPackage("prettier", "prettier", ["--check", "."], { ...visible, remedy: "Run `npm run format`." });
    },
    async eslint() {
      await core();
      runPackage("eslint", "eslint", ["--max-warnings", "0", "."], visible);
    },
    async tsc() {
      await core();
      runPackage("typescript", "tsc", [], visible);
    },
    async rust() {
      await rust();
      cargo("test", "--quiet", "--no-fail-fast");
    },
    async wasm() {
      await rust();
      cargo("test", "--target", wasmTarget, "--test", "wasm");
    },
    async crate() {
      await rust();
      cargo("package", "--quiet", "--allow-dirty");
    },
    async size() {
      await dist();
      if (options.quick || options.web) say("The limit is checked on a full release build only.");
      else checkEmbedSize();
    },
    async node() {
      await dist();
      const files = filesUnder(join(root, "tests", "node")).filter((file) => file.endsWith(".test.mjs"));
      if (files.length === 0) throw new Failure("tests/node holds no .test.mjs file.");
      run(process.execPath, ["--test", "--test-reporter=spec", ...files], visible);
    },
    async browser() {
      findChromium();
      await dist();
      runPackage("@playwright/test", "playwright", ["test"], visible);
    },
  };
}

await main(async () => {
  const { values, positionals } = parseArgs({ options: buildOptions, allowPositionals: true });
  const stages = stagesFor(values);
  const names = Object.keys(stages);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown) throw new Failure(`There is no stage "${unknown}". The stages are: ${names.join(" ")}.`);
  setUpPackages();

  const failed = [];
  for (const name of positionals.length > 0 ? positionals : names) {
    say(`\n== ${name}`);
    const start = performance.now();
    try {
      await stages[name]();
      say(`== ${name} passed in ${((performance.now() - start) / 1000).toFixed(1)} s`);
    } catch (error) {
      say(`${error instanceof Failure ? error.message : error.stack}\n== ${name} FAILED`);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`Failed. To run these stages again: npm test -- ${failed.join(" ")}`);
  say("\nAll stages passed.");
});
