// dist/site in Chromium, served from the loopback address.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import * as sumstep from "../../dist/index.js";
import { findChromium, quietChromium } from "../../scripts/lib/browsers.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { root } from "../../scripts/lib/shell.mjs";
import { locus } from "../lib/inputs.mjs";
import { benches, findPackage } from "../lib/peers.mjs";
import { figure, gain, ratio, table } from "../lib/table.mjs";
import { expectClose } from "../lib/timing.mjs";
import { work } from "../lib/work.mjs";

const rounds = 5;
const shown = ["likelihood", "fit", "six regional tests", "joint effects", "stepwise", "lasso path", "combine"];
const webRPage = `<script type="module">
  import { WebR } from "./webr.js";
  const webR = new WebR({ baseUrl: new URL(".", location).href, interactive: false });
  bench.firstResult = webR.init().then(() => webR.evalRNumber("1 + 1")).then(() => performance.now());
</script>`;
/** These give webR its fastest channel. */
const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** Opens an address with an empty cache, and gives `use` the page and the time to its first result. */
async function visit(browser, url, use = (_, ms) => ms) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript({ path: join(benches, "lib", "in-page.js") });
  await page.goto(url);
  const outcome = await use(page, await page.evaluate("bench.firstResult"));
  await page.close();
  return outcome;
}

const least = (runs, key) => Math.min(...runs.map((run) => run[key]));

async function opening(browser, site) {
  const folder = findPackage("webr");
  const files = { "start.html": webRPage };
  const peer = await serve({ folder: join(folder, "dist"), files, headers: isolation });
  const runs = [];
  for (let i = 0; i < rounds; i++) {
    runs.push([await visit(browser, site), await visit(browser, `${peer.url}start.html`)]);
  }
  peer.close();
  const row = table("Opening the page: times as fast (Sumstep's ms / webR's)", ["Work"], ["Chromium"]);
  await row(["to the first result"], () => gain([least(runs, 0), least(runs, 1)], 10));
}

/** Shows a problem, with statistics that differ by round so that nothing kept can be used. */
async function show(page, name, shape, round) {
  const [analysis, input] = work[name](locus({ ...shape, signal: 7 + round / 10 }));
  const run = await page.evaluate((problem) => globalThis.bench.show(problem), { version: 1, analysis, ...input });
  return { ...run, input };
}

async function firstEvaluations(page, { sizes, isChosen }) {
  const row = table("The page: ms from a new problem to its painted answer", ["Work"], sizes);
  for (const name of shown.filter(isChosen)) {
    await row([name], async (size) => {
      const runs = [await show(page, name, { size }, 0), await show(page, name, { size }, 1)];
      return figure(least(runs, "painted"));
    });
  }
}

async function movingBeta(page, size) {
  const title = `Moving β at ${figure(size)} variants: times as fast (its ms / the first evaluation's)`;
  const row = table(title, ["Locus"], ["solved", "painted"]);
  for (const [name, shape] of Object.entries({
    "1 cohort": {},
    "3 cohorts": { cohorts: 3 },
    singular: { singular: true },
  })) {
    const [firsts, moves] = [[], []];
    for (let round = 0; round < 3; round++) {
      const { input, ...first } = await show(page, "likelihood", { size, ...shape }, round);
      firsts.push(first);
      for (let i = 1; i <= rounds; i++) moves.push(await page.evaluate(`bench.moveBeta(${(input.beta[0] = i / 100)})`));
      expectClose("Moving β", [sumstep.likelihood(input).logLikelihood], [moves.at(-1).result.logLikelihood], 1e-12);
    }
    await row([name], (stage) => gain([least(moves, stage), least(firsts, stage)], size >= 1000 ? 10 : 0));
  }
}

async function dragging(browser, site) {
  const row = table("A slider moved in every frame: answers per second, of 60", ["Example"], ["Chromium"]);
  for (const example of ["one-cohort", "two-cohorts"]) {
    await row([example], async () => {
      const rate = await visit(browser, `${site}#example=${example}`, (page) => page.evaluate("bench.drag(180)"));
      return `${figure(rate)} (${ratio(rate / 60, rate >= 57)})`;
    });
  }
}

export default async function page(options) {
  const args = [...quietChromium, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const site = await serve({ folder: join(root, "dist", "site") });
  try {
    await opening(browser, site.url);
    await dragging(browser, site.url);
    await visit(browser, site.url, (page) => movingBeta(page, Math.max(...options.sizes)));
    await visit(browser, site.url, (page) => firstEvaluations(page, options));
  } finally {
    await browser.close();
    site.close();
  }
}
