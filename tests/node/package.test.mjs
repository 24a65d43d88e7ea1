// The packed package, installed outside the checkout, with no network.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build } from "vite";
import { root } from "../../scripts/lib/shell.mjs";
import { programOf } from "../snippets.mjs";

const project = mkdtempSync(join(tmpdir(), "sumstep-"));
const write = (name, text) => writeFileSync(join(project, name), text);

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const program = `import { init, likelihood } from "sumstep";
await init();
console.log(likelihood({ cohorts: [{ estimates: [1], se: [1] }], beta: [0] }).logLikelihood);`;
const assertPrintsDensity = (file) => assert.ok(Math.abs(Number(node(file)) + (Math.log(2 * Math.PI) + 1) / 2) < 1e-12);

before(() => {
  // A copy without `prepare`, which npm would run, and which would rebuild dist/ under the other tests.
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  cpSync(join(root, "dist"), join(project, "source", "dist"), { recursive: true });
  write("source/package.json", JSON.stringify({ ...manifest, scripts: {} }));
  write("package.json", '{ "type": "module" }');
  write("main.js", program);
  const npm = (command) => execSync(`npm ${command} --offline --silent --cache cache`, { cwd: project }).toString();
  npm(`install --no-audit ./${npm("pack ./source").trim()}`);
});
after(() => rmSync(project, { recursive: true }));

test("it runs in Node", () => assertPrintsDensity("main.js"));

test("Vite bundles it for the browser, with no set-up and no file beside it", async () => {
  write("index.html", '<script type="module" src="main.js"></script>');
  const { output } = await build({
    root: project,
    configFile: false,
    logLevel: "error",
    build: { modulePreload: false },
  });
  const files = output.map(({ fileName }) => fileName).filter((name) => name !== "index.html");
  assert.equal(files.length, 1);
  assertPrintsDensity(join("dist", files[0]));
});

for (const [module, moduleResolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`its types accept the manual's code and refuse mistakes, under ${moduleResolution}`, () => {
    write(
      "typed.ts",
      `import "sumstep/embed";
      ${programOf("docs/api.md")}
      // @ts-expect-error: a misspelt field
      likelihood({ cohorts: [{ estimate: [1] }] });
      // @ts-expect-error: another analysis's result
      solve(problem).skat;`,
    );
    const options = ["--strict", "--noEmit", "--module", module, "--moduleResolution", moduleResolution];
    node(join(root, "node_modules", "typescript", "bin", "tsc"), ...options, "--lib", "es2022", "typed.ts");
  });
}
