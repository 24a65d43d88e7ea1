/* global plumbing */
import { test } from "./plumbing/fixture.mjs";
import { expect } from "./support.mjs";

const load = (page, key = "work") => page.evaluate((key) => plumbing.outcome(plumbing.loadWork(key)), key);

/** Saves `{ matrix, note }`, with a matrix of 1,000 variants that the page makes once. */
const saveMatrix = (page, fill, note) =>
  page.evaluate(
    ([fill, note]) => {
      window.matrix ??= plumbing.bulk(new Float64Array(1e6).fill(fill));
      return plumbing.saveWork("work", { matrix: window.matrix, note });
    },
    [fill, note],
  );

const loadMatrix = (page) =>
  page.evaluate(async () => {
    const { matrix, note } = await plumbing.loadWork("work");
    return [matrix.data.length, matrix.data.at(-1), note];
  });

test("work survives a reload, valid or not, under its own key", async ({ page }) => {
  const work = { version: 1, cohorts: [{ name: "β <b>", se: ["0.2", "oops", ""] }], beta: null };
  await page.evaluate((work) => plumbing.saveWork("work", work), work);
  await page.reload();
  expect(await load(page)).toEqual(work);
  expect(await load(page, "other")).toBeUndefined();
});

test("a large matrix is written once, however often the rest changes", async ({ page }) => {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.matrixWrites = 0;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Float64Array) window.matrixWrites++;
      return put.call(this, value, key);
    };
  });
  for (const note of ["a", "ab", "abc"]) await saveMatrix(page, 0.5, note);
  expect(await page.evaluate(() => window.matrixWrites)).toBe(1);
  await page.reload();
  expect(await loadMatrix(page)).toEqual([1e6, 0.5, "abc"]);
});

test("the last edit survives a reload that does not wait for it", async ({ page }) => {
  await saveMatrix(page, 0.5, 0);
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    for (let note = 1; note <= 50; note++) void plumbing.saveWork("work", { matrix: window.matrix, note });
    location.reload();
  });
  await reloaded;
  expect(await loadMatrix(page)).toEqual([1e6, 0.5, 50]);
});

test("of two tabs, the last to save leaves its work whole", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto(page.url());
  await saveMatrix(page, 0.25, "first tab");
  await saveMatrix(other, 0.75, "second tab");
  await saveMatrix(page, 0.25, "first tab again");
  await other.reload();
  expect(await loadMatrix(other)).toEqual([1e6, 0.25, "first tab again"]);
});

test("full storage is reported, and saving resumes when there is room", async ({ page }) => {
  const refusal = await page.evaluate(async () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    window.matrix = plumbing.bulk(new Float64Array(1e6).fill(0.5));
    const refusal = await plumbing.outcome(plumbing.saveWork("work", { matrix: window.matrix }));
    IDBObjectStore.prototype.put = put;
    return refusal;
  });
  expect(refusal).toMatchObject({ field: "storage", message: expect.stringContaining("storage is full") });
  await saveMatrix(page, 0.5, "later");
  await page.reload();
  expect(await loadMatrix(page)).toEqual([1e6, 0.5, "later"]);
});
