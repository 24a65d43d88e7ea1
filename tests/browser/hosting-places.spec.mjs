// Where the embed, the site and the one-file page may be put. Each test also fails if a request leaves its hosts.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { button, expectValue, headline, logDensity, logNormal } from "./calculator.mjs";
import { embed, example, expectLive, hostPage, strictPolicy } from "./hosting.mjs";
import { dist, expect, test } from "./support.mjs";

const fileNames = (requests) => [...new Set(requests.map((url) => url.split("/").at(-1)))].sort();

/** The URL of a folder on disk that holds only this output. */
function folderWith(output, folder) {
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(dist, output), join(folder, output));
  return pathToFileURL(join(folder, "/")).href;
}

test("the embed runs from another origin, and asks for nothing but itself", async ({ page, host, requests }) => {
  const cdn = await host({ folder: dist });
  await embed(page, host, example, { script: `<script src="${cdn}sumstep.embed.js"></script>` });
  await expectLive(page);
  expect(page.workers()).toHaveLength(1);
  expect(fileNames(requests).filter((name) => name !== "favicon.ico")).toEqual(["", "sumstep.embed.js"]);
});

test("the embed runs from a folder on disk", async ({ page, context }, { outputDir }) => {
  const folder = folderWith("sumstep.embed.js", outputDir);
  writeFileSync(join(outputDir, "notes.html"), hostPage(example));
  await context.setOffline(true);
  await page.goto(`${folder}notes.html`);
  await expectLive(page);
});

test("sumstep.html is the whole calculator, alone and offline", async ({ page, context, requests }, { outputDir }) => {
  await context.setOffline(true);
  await page.goto(`${folderWith("sumstep.html", outputDir)}sumstep.html`);
  await expectLive(page);
  await page.reload();
  await expectValue(page, logDensity({ b: [0.7, 0.1] }));
  await button(page, "Lessons").click();
  const firstLive = page.locator("sum-step-lessons sum-step").first();
  await firstLive.scrollIntoViewIfNeeded();
  await expect(headline(firstLive)).toBeVisible();
  expect(requests).toEqual([]);
});

for (const [name, script] of Object.entries({
  deferred: '<script defer src="sumstep.embed.js"></script>',
  "as a module": '<script type="module" src="sumstep.embed.js"></script>',
  twice: '<script src="sumstep.embed.js"></script><script src="sumstep.embed.js?again"></script>',
})) {
  test(`the script may be loaded ${name}`, async ({ page, host }) => {
    await embed(page, host, example, { script });
    await expectLive(page);
    expect(page.workers()).toHaveLength(1);
  });
}

test("a page in Latin-1 and quirks mode gets the right symbols", async ({ page, host }) => {
  const html = `<meta charset="iso-8859-1"><script src="sumstep.embed.js"></script>${example}`;
  await embed(page, host, "", { files: { "index.html": html } });
  await expectLive(page);
  await expect(button(page, "Pin this β")).toBeVisible();
});

test.describe("under a strict Content Security Policy", () => {
  async function expectNoViolation(page, open) {
    const violations = [];
    await page.exposeFunction("reportViolation", (violation) => violations.push(violation));
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
        window.reportViolation(`${violatedDirective} ${blockedURI}`),
      ),
    );
    await open();
    await expectLive(page);
    await expect(page.locator(".columns")).toHaveCSS("display", "grid");
    expect(await page.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual(["loaded"]);
    expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringMatching(/^http/)]);
    for (const name of ["LD", "Check my working", "Practice", "Present"]) {
      await button(page.locator("sum-step-result"), name).click();
    }
    for (const id of ["mixed-directions", "two-signals"]) {
      const before = await headline(page).textContent();
      await page.locator("sum-step").evaluate((element, id) => (element.example = id), id);
      await expect(headline(page)).not.toHaveText(before);
    }
    expect(violations).toEqual([]);
  }

  test("the embed breaks no rule", ({ page, host }) =>
    expectNoViolation(page, () => embed(page, host, example, { headers: strictPolicy })));

  test("nor does the site, but for its tab's icon", async ({ page, host }) => {
    const headers = { "Content-Security-Policy": `${strictPolicy["Content-Security-Policy"]}; img-src data:` };
    await expectNoViolation(page, async () => page.goto(await host({ folder: join(dist, "site"), headers })));
  });

  test("without wasm-unsafe-eval the element says so, above its static working", async ({ page, host }) => {
    const headers = { "Content-Security-Policy": "default-src 'self'" };
    await embed(page, host, "<sum-step><p>Static working</p></sum-step>", { headers });
    await expect(page.getByRole("alert")).toContainText("wasm-unsafe-eval");
    await expect(page.getByText("Static working")).toBeVisible();
  });
});

test("twenty elements share one engine, and each starts as it is scrolled to", async ({ page, host }) => {
  test.slow();
  const estimates = Array.from({ length: 20 }, (_, index) => index / 10);
  const markup = estimates.map((estimate) => {
    const problem = { version: 1, analysis: "likelihood", cohorts: [{ estimates: [estimate], se: [0.5] }], beta: [0] };
    return `<sum-step plots="none"><script type="application/json">${JSON.stringify(problem)}</script></sum-step>`;
  });
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  await embed(page, host, `<hr style="height: 3000px">${markup.join("")}`);
  await page.waitForFunction(() => [...document.querySelectorAll("sum-step")].every(({ problem }) => problem));
  expect(workers).toHaveLength(0);

  for (const [index, estimate] of estimates.entries()) {
    const element = page.locator("sum-step").nth(index);
    await element.evaluate((element) => element.scrollIntoView());
    await expectValue(element, logNormal(estimate, 0, 0.5), 4);
    expect(await page.locator(".frame").count()).toBeLessThanOrEqual(index + 5);
  }
  expect(workers).toHaveLength(1);
  expect(await page.evaluate(() => document.fonts.size)).toBe(1);
});

test.describe("in a course platform's iframe", () => {
  const problem = { version: 1, analysis: "likelihood", cohorts: [{ estimates: [0.5], se: [0.2] }], beta: [0.1] };

  async function frameOf(page, host, attributes) {
    const html = hostPage(`<iframe title="Example" width="1000" height="700" ${attributes}></iframe>`, "");
    await page.goto(await host({ files: { "index.html": html } }));
    return page.frameLocator("iframe");
  }

  test("a copied link opens its problem", async ({ page, host, site }) => {
    const link = `${site}#p1=${deflateSync(JSON.stringify(problem)).toString("base64url")}`;
    await expectValue(await frameOf(page, host, `src="${link}"`), logNormal(0.5, 0.1, 0.2), 4);
  });

  for (const name of ["notes.html", "sumstep.html"]) {
    test(`${name} works in a sandbox that allows only scripts`, async ({ page, host }) => {
      const url = await host({ folder: dist, files: { "notes.html": hostPage(example) } });
      await expectLive(await frameOf(page, host, `src="${url}${name}" sandbox="allow-scripts"`));
    });
  }
});
