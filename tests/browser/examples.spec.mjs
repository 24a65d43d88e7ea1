// The built-in examples teach what they say.
import { answer, button, open, problemOf, resultOf } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

const choose = (page, title) =>
  resultOf(page, () => page.locator(".gallery").getByText(title, { exact: true }).dispatchEvent("click"));

/** The only examples with a note, since it is their point. */
const taughtNotes = {
  "Perfect LD": ["redundant-variant"],
  "Files from two programs": ["alleles-flipped"],
  "An odds ratio of 71 million?": ["separation"],
};

test("every example solves with no note but its own, and is read back as it was written", async ({ page, site }) => {
  test.slow();
  await open(page, site, "two-cohorts");
  const titles = await page.locator(".gallery button").allTextContents();
  expect(titles.length).toBeGreaterThan(20);
  for (const title of titles.map((text) => text.trim())) {
    const { notes } = await choose(page, title);
    expect
      .soft(
        notes.map(({ code }) => code),
        title,
      )
      .toEqual(taughtNotes[title] ?? []);
    const [before, after] = await page.locator("sum-step").evaluate((element) => {
      const { problem } = element;
      element.problem = problem;
      return [problem, element.problem];
    });
    expect(before.title).toBe(title);
    expect(after).toEqual(before);
  }
});

test("each regional example is won by its own test", async ({ page, site }) => {
  await open(page, site);
  const winners = {
    "Effects in one direction": "burden",
    "Effects in both directions": "skat",
    "Effects that follow position": "flm",
    "One LD block": "pca",
    "Two variants against their LD": "mlr",
  };
  for (const [title, winner] of Object.entries(winners)) {
    const tests = Object.entries(await choose(page, title)).filter(([, result]) => result?.p);
    const [[best, { p }], [, next]] = tests.sort(([, a], [, b]) => a.p - b.p);
    expect(best, title).toBe(winner);
    expect(2 * p, title).toBeLessThan(next.p);
  }
});

test("the wrong sign is noticed unasked, and turning it leaves one signal", async ({ page, site }) => {
  await open(page, site, "wrong-sign");
  const { joint } = await resultOf(page, () => button(page, "Turn its sign: v3").click());
  expect(joint.p.flatMap((p, index) => (p < 0.05 ? `v${index + 1}` : []))).toEqual(["v5"]);
  expect((await problemOf(page)).cohort.turn).toEqual(["v3"]);
  await expect(answer(page).locator(".suspects")).toHaveCount(0);
});
