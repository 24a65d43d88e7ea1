// The embed, the site and the one-file page in Firefox, which Playwright cannot drive.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../../scripts/lib/browsers.mjs";
import { logDensity } from "./calculator.mjs";
import { example, hostPage, strictPolicy } from "./hosting.mjs";
import { dist, expect, test as chromiumTest } from "./support.mjs";

const test = chromiumTest.extend({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox() });
      await use(browser);
      await browser.close();
    },
    { scope: "worker", timeout: 90_000 },
  ],

  async tab({ firefox, pageErrors }, use) {
    const context = await firefox.createBrowserContext();
    const tab = await context.newPage();
    tab.on("pageerror", ({ message }) => pageErrors.push(message));
    await tab.setViewport({ width: 1280, height: 800 });
    await use(tab);
    await context.close();
  },
});
test.describe.configure({ mode: "default", timeout: 120_000 });

/** Calls `read` in the page, with the element's first match for `selector`. */
async function inside(tab, selector, read) {
  const found = await tab.evaluateHandle(
    (selector) => document.querySelector("sum-step")?.shadowRoot?.querySelector(selector),
    selector,
  );
  return tab.evaluate(read, found);
}

const expectValue = (tab, value) =>
  expect
    .poll(() => inside(tab, ".headline-value strong", (strong) => strong?.textContent), { timeout: 30_000 })
    .toBe(value.toFixed(3).replace("-", "−"));

const edited = logDensity({ b: [0.7, 0.1] });

async function expectLive(tab, url) {
  await tab.goto(url);
  await expectValue(tab, logDensity());
  await inside(tab, 'input[aria-label="Estimate of v1, Cohort 1"]', (field) => field.focus());
  await tab.keyboard.type("0.7");
  await expectValue(tab, edited);
  expect(await inside(tab, ".picture svg", (plot) => plot.getBBox().width)).toBeGreaterThan(200);
  const isStacked = ({ children: [above, below] }) =>
    above.getBoundingClientRect().bottom <= below.getBoundingClientRect().top;
  expect(await inside(tab, ".worked-step mfrac", isStacked)).toBe(true);
  expect(await tab.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual(["loaded"]);
}

test("the embed, from another origin, follows its host into the dark", async ({ tab, host }) => {
  const script = `<script src="${await host({ folder: dist })}sumstep.embed.js"></script>`;
  await expectLive(tab, await host({ files: { "index.html": hostPage(example, script) } }));
  const scheme = () => inside(tab, ".frame", (frame) => getComputedStyle(frame).colorScheme);
  expect(await scheme()).toBe("light");
  await tab.evaluate(() => (document.body.style.color = "#eee"));
  await expect.poll(scheme).toBe("dark");
});

test("the embed, under a strict policy", async ({ tab, host }) => {
  await expectLive(
    tab,
    await host({ folder: dist, files: { "index.html": hostPage(example) }, headers: strictPolicy }),
  );
});

test("the site, which keeps its work across a reload", async ({ tab, site }) => {
  await expectLive(tab, site);
  await tab.reload();
  await expectValue(tab, edited);
});

test("sumstep.html, from disk", async ({ tab }) => {
  await expectLive(tab, pathToFileURL(join(dist, "sumstep.html")).href);
});
