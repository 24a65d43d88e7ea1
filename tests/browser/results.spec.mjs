// Reading an answer: lighting, dragging, tables, notes and the LD check.
import { number, setProblem, tabTo } from "./answering.mjs";
import { answer, button, expectValue, logDensity, open, problemOf } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

const litIds = (page) =>
  page
    .locator(".lit[data-id]")
    .evaluateAll((all) => [...new Set(all.map((one) => one.getAttribute("data-id")))].sort());
const handle = (page) => page.locator(".plot-handle");
const decaying = (count, r) =>
  Array.from({ length: count }, (_, row) => Array.from({ length: count }, (_, column) => r ** Math.abs(row - column)));

async function drag(page, right, down) {
  await handle(page).locator(".handle-knob").hover();
  const { x, y, width, height } = await handle(page).locator(".handle-knob").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 8 });
}

test("pointing at a number lights its sources, in the steps and in the inputs", async ({ page, site }) => {
  await open(page, site);
  await number(page, "cohorts[0].standardizedResidual[1]").hover();
  expect(await litIds(page)).toEqual(["cohorts[0].residual[1]", "input.cohorts[0].se[1]"]);
  await expect(page.locator(".inputs .lit")).toHaveValue("0.25");
  await page.locator("h1").hover();
  expect(await litIds(page)).toEqual([]);
});

test("the steps are one tab stop, and the arrows light each line's sources", async ({ page, site }) => {
  await open(page, site);
  await tabTo(page, page.locator(".equation").first());
  const residual = page.locator(".equation", { has: page.locator('[data-id="cohorts[0].residual[0]"]') });
  await tabTo(page, residual, "ArrowDown");
  expect(await litIds(page)).toEqual(["cohorts[0].mean[0]", "input.cohorts[0].estimates[0]"]);
  await page.keyboard.press("Tab");
  await expect(page.getByText("What the symbols mean")).toBeFocused();
  expect(await litIds(page)).toEqual([]);
});

test("dragging β recomputes as it goes, on still axes, and is one step to undo", async ({ page, site }) => {
  await open(page, site);
  const ticks = page.locator(".picture .tick");
  const before = await ticks.allTextContents();
  await drag(page, -400, -40);
  const beta = (await problemOf(page)).beta.map(Number);
  expect(beta[0]).toBeLessThan(0);
  expect(beta[1]).toBeGreaterThan(0.1);
  await expectValue(page, logDensity({ beta }));
  expect(await ticks.allTextContents()).toEqual(before);
  await page.mouse.up();
  await button(page, "Undo").click();
  await expectValue(page, logDensity());
});

test("the arrow keys move a handle", async ({ page, site }) => {
  await open(page, site);
  await tabTo(page, handle(page));
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  const beta = (await problemOf(page)).beta.map(Number);
  expect(beta[0]).toBe(0.4);
  expect(beta[1]).toBeGreaterThan(0);
  await expectValue(page, logDensity({ beta }));
  await expect(handle(page)).toBeFocused();
});

test("z and λ can be dragged", async ({ page, site }) => {
  await open(page, site, "two-variants");
  await button(page, "Show the steps for Burden").click();
  await expect(number(page, "burden.statistic")).toBeVisible();
  await drag(page, 0, -100);
  await page.mouse.up();
  const [first, second] = (await problemOf(page)).cohorts[0].z.map(Number);
  expect(first).toBeCloseTo(1.8, 1);
  expect(second).toBeGreaterThan(0);
  await expect
    .poll(async () => Number(await number(page, "burden.statistic").textContent()))
    .toBeCloseTo((first + second) ** 2, 3);

  await open(page, site, "lasso-path");
  await expect(handle(page)).toHaveAccessibleName(/λ/);
  await drag(page, 120, 0);
  await page.mouse.up();
  expect(Number((await problemOf(page)).lambda)).toBeGreaterThan(0.04);
});

test("a table's row chooses a test, and R's approximations come only on request", async ({ page, site }) => {
  await open(page, site, "mixed-directions");
  await button(page, "Show the steps for SKAT").click();
  await expect(number(page, "skat.statistic")).toBeVisible();
  await expect(answer(page)).not.toContainText("Liu");
  await page.getByText("Why does my R output differ?").click();
  await expect(answer(page).getByText("Liu").first()).toBeVisible();
});

test("a pinned β gives the likelihood ratio of the best fit", async ({ page, site }) => {
  await open(page, site);
  await button(page, "Pin this β").click();
  await button(page, "Move to best fit").click();
  // The best fit takes the quadratic form from 0.28 to 0.
  await expect(page.locator(".headline-sentence")).toContainText(`ratio is ${Math.exp(0.14).toFixed(2)}`);
  await expect(page.locator(".picture")).toContainText("Pinned β");
});

test("stepwise selection is walked by round, and a click on a point conditions on it", async ({ page, site }) => {
  await open(page, site, "two-signals");
  await expect(page.locator(".picture")).toContainText("v3 enters");
  await button(page, "Next ›").click();
  const label = page.locator(".picture").getByText("v8 enters");
  await label.scrollIntoViewIfNeeded();
  // The point that enters is a layer of its own, drawn last.
  const { x, y } = await page.locator(".picture .mark-points.colour-accent:not(.swatch)").last().boundingBox();
  await page.mouse.click(x + 4, y + 4);
  await expect(page.locator(".headline-sentence")).toContainText("Given v8");
  expect(await problemOf(page)).toMatchObject({ analysis: "jointEffects", given: ["v8"] });
});

test("an assumed scale is settled with a click", async ({ page, site }) => {
  await open(page, site);
  await setProblem(page, {
    analysis: "likelihood",
    cohorts: [{ estimates: [0.3, 0.1], se: [0.2, 0.25], ld: decaying(2, 0.5) }],
    beta: [0.4, 0],
  });
  await button(page, "They are per allele").click();
  // The second variant's mean becomes r × β₁ × s₂/s₁ = 0.25, which is as if its estimate were 0.05 lower.
  await expectValue(page, logDensity({ b: [0.3, 0.05] }), 4);
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("a wrong sign is caught after the result, and turned with a click", async ({ page, site }) => {
  await open(page, site);
  const ld = decaying(7, 0.9);
  const z = ld[3].map((r, index) => (index === 4 ? -8 : 8) * r);
  await setProblem(page, { analysis: "regionalTests", tests: ["burden"], cohorts: [{ z, ld, ldN: "own" }] });
  await expect(page.locator("sum-step-audit svg.plot")).toBeVisible();
  await expect(page.locator(".suspects li").first()).toContainText("v5");
  await button(page, "Turn its sign: v5").click();
  const sum = ld[3].reduce((total, r) => total + 8 * r, 0);
  await expect(number(page, "burden.statistic")).toContainText(String(Math.floor(sum ** 2)));
  await expect(page.locator(".suspects")).toHaveCount(0);
});

test("large matrices open a window, and long tables turn pages", async ({ page, site }) => {
  await open(page, site);
  const z = Array.from({ length: 40 }, (_, index) => Math.round(100 * Math.sin(index)) / 100);
  await setProblem(page, { analysis: "jointEffects", cohort: { z, ld: decaying(40, -0.5), ldN: "own" } });
  await button(page, "Last page").click();
  await expect(page.locator("sum-step-table")).toContainText("31–40 of 40");

  await page.locator(".equation:has(canvas)").first().getByRole("button").click();
  const window = page.locator(".under-equation");
  await expect(window.locator("tbody tr").first()).toHaveText(/v1\s*1\.0+−0\.50+0\.25/);
  await window.getByLabel("From row").fill("3");
  await page.keyboard.press("Enter");
  await expect(window.locator("tbody tr").first()).toHaveText(/v3\s*0\.250+−0\.50+1\.0/);
});

const oneOfEach = [
  "different-ld",
  "common-effect",
  "same-direction",
  "several-traits",
  "linked-variants",
  "two-signals",
  "lasso-path",
  "from-individuals",
  "simpson",
];

for (const example of oneOfEach) {
  test(`every picture of ${example} fits a dark phone, with its lettering apart`, async ({ page, site }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    await open(page, site, example);
    for (const pill of await page.getByRole("group", { name: "Picture", exact: true }).getByRole("button").all()) {
      await pill.click();
      await expect(pill).toHaveAttribute("aria-pressed", "true");
      await expect(page.locator(".picture [role=img]")).toHaveAccessibleName(/\w{3}/);
      const faults = await page.locator(".picture .plot").evaluate((plot) => {
        const edge = plot.getBoundingClientRect();
        const texts = [...plot.querySelectorAll("text:not([transform*='-45'])")].filter((text) =>
          text.textContent.trim(),
        );
        return texts.flatMap((text, index) => {
          const a = text.getBoundingClientRect();
          const hits = texts.slice(0, index).filter((other) => {
            const b = other.getBoundingClientRect();
            return a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
          });
          return hits.length || a.left < edge.left - 1 || a.right > edge.right + 1 ? [text.textContent] : [];
        });
      });
      expect(faults).toEqual([]);
      expect(await page.locator(".picture").innerHTML()).not.toContain("NaN");
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });
}
