// Work across reloads, links and files. The fixtures are format 1 as first released: never rewrite them.
import { readFileSync } from "node:fs";
import { button, cell, chooseFiles, chooseFromMenu, copied, expectValue, fault } from "./calculator.mjs";
import { headline, logDensity, open, problemOf } from "./calculator.mjs";
import { dist, expect, test } from "./support.mjs";

const fixture = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url), "utf8").trim();
const estimate = (page) => cell(page, "Estimate of v1, Cohort 1");
const edited = logDensity({ b: [0.7, 0.1] });

async function openAndEdit(page, site) {
  await open(page, site);
  await estimate(page).fill("0.7");
  await expectValue(page, edited);
}

test("work survives a reload, valid or not", async ({ page, site }) => {
  await openAndEdit(page, site);
  await page.reload();
  await expectValue(page, edited);
  await estimate(page).fill("seven");
  await page.reload();
  await expect(estimate(page)).toHaveValue("seven");
  await expect(fault(page)).toContainText("seven");
});

test("a link carries the problem, and replaces saved work only once it is edited", async ({ page, site, browser }) => {
  await openAndEdit(page, site);
  const link = await copied(page, "Copy link");
  const other = await browser.newPage();
  await other.goto(link);
  await expectValue(other, edited);
  expect(await problemOf(other)).toEqual(await problemOf(page));
  await other.close();

  await estimate(page).fill("0.1");
  await page.goto(link);
  await expectValue(page, edited);
  await page.goto(site);
  await expect(estimate(page)).toHaveValue("0.1");

  await page.goto(link);
  await expect(estimate(page)).toHaveValue("0.7");
  await estimate(page).fill("0.9");
  await page.reload();
  await expect(estimate(page)).toHaveValue("0.9");
});

test("work that an example has replaced is still there after a reload", async ({ page, site }) => {
  await openAndEdit(page, site);
  await button(page, "Two cohorts").click();
  await button(page, "Different LD").click();
  const earlier = page.locator(".earlier button");
  await expect(earlier).toHaveText([/One cohort/, /Forget/]);
  await page.reload();
  await expect(headline(page)).toContainText("4.6795");
  await chooseFromMenu(page, "File", "One cohort");
  await expectValue(page, edited);
  await chooseFromMenu(page, "File", "Forget");
  await expect(earlier).toHaveCount(0);
});

test("a damaged, oversized or newer link is explained, and the work stays", async ({ page, site }) => {
  await openAndEdit(page, site);
  const link = fixture("link.txt");
  const cases = [
    [link.slice(0, -20), /damaged/],
    [`#p1=${"A".repeat(70_000)}`, /more than a link may/],
    [link.replace("#p1", "#p2"), /newer version/],
  ];
  for (const [fragment, message] of cases) {
    await page.goto("about:blank");
    await page.goto(site + fragment);
    await expect(page.locator(".message")).toContainText(message);
    await expectValue(page, edited);
  }
});

test("a saved file opens again, and a file that is no problem changes nothing", async ({ page, site }) => {
  await openAndEdit(page, site);
  const [saved] = await Promise.all([page.waitForEvent("download"), chooseFromMenu(page, "File", "Save")]);
  const json = readFileSync(await saved.path(), "utf8");
  await button(page, "Two cohorts").click();
  await chooseFiles(page, { [saved.suggestedFilename()]: json });
  await expectValue(page, edited);

  const cases = [
    [json.slice(0, 90), /not whole JSON/],
    [json.replace('"version":1', '"version":2'), /newer version/],
    ['{"version":1,"analysis":"fit","cohorts":[{"se":{}}]}', /cohorts\[0\]\.se should be a list/],
  ];
  for (const [text, message] of cases) {
    await chooseFiles(page, { "bad.json": text });
    await expect(fault(page)).toContainText(message);
    await expectValue(page, edited);
  }
});

test("embed code runs on another page, and shows its working without JavaScript", async ({
  page,
  site,
  host,
  browser,
}) => {
  await openAndEdit(page, site);
  await cell(page, "Name of cohort 1").fill("</script><b>x</b>");
  const code = await copied(page, "Copy embed code");
  const url = await host({ folder: dist, files: { "index.html": `<!doctype html><meta charset="utf-8">${code}` } });
  await page.goto(url);
  await expectValue(page, edited);
  await expect(cell(page, "Name of cohort 1")).toHaveValue("</script><b>x</b>");

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(url);
  await expect(plain.locator("sum-step")).toContainText(Math.abs(edited).toFixed(3));
  await expect(plain.locator("b")).toHaveCount(0);
  await plain.close();
});

test.describe("format 1", () => {
  // Each fixture holds the example of different LD: one cohort typed, the other pasted.
  test("link", async ({ page, site }) => {
    await page.goto(site + fixture("link.txt"));
    await expect(headline(page)).toContainText("4.6795");
  });

  test("file", async ({ page, site }) => {
    await open(page, site);
    await chooseFiles(page, { "problem.json": fixture("problem.json") });
    await expect(headline(page)).toContainText("4.6795");
  });

  async function storeWork(page, site, { outline, payloads }) {
    await open(page, site);
    await page.evaluate(
      ([outline, payloads]) =>
        new Promise((resolve) => {
          indexedDB.open("sumstep", 1).onsuccess = ({ target }) => {
            const transaction = target.result.transaction(["outlines", "payloads"], "readwrite");
            transaction.objectStore("outlines").put(outline, "workspace");
            for (const [id, values] of Object.entries(payloads)) {
              transaction.objectStore("payloads").put(Float64Array.from(values), ["workspace", id]);
            }
            transaction.oncomplete = resolve;
          };
        }),
      [outline, payloads],
    );
    await page.reload();
  }

  test("autosaved work", async ({ page, site }) => {
    await storeWork(page, site, JSON.parse(fixture("autosave.json")));
    await expect(headline(page)).toContainText("4.6795");
  });

  test("newer autosaved work is not saved over", async ({ page, site }) => {
    await storeWork(page, site, { outline: { version: 2 }, payloads: {} });
    await estimate(page).fill("0.7");
    await expectValue(page, edited);
    await page.reload();
    await expect(page.locator(".message")).toContainText("newer version");
  });
});
