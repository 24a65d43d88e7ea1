// An embedded element serves every reader: in a column, on a phone, by keyboard, by ear and without motion.
import AxeBuilder from "@axe-core/playwright";
import { answer, button, cell, expectValue, headline, logDensity } from "./calculator.mjs";
import { embed, example } from "./hosting.mjs";
import { expect, test } from "./support.mjs";

const article = (markup, style = "") =>
  `<body style="font: 16px sans-serif; ${style}"><main><h1>Notes</h1>${markup}</main>`;

for (const [width, style] of [
  [700, ""],
  [360, "background: #111; color: #eee"],
]) {
  test(`at ${width} px it fits, and axe finds nothing`, async ({ page, host }) => {
    test.slow();
    await page.setViewportSize({ width, height: 800 });
    await embed(page, host, article(example, style));
    await expectValue(page, logDensity());
    expect(await page.locator(".picture sum-step-plot").ariaSnapshot()).toMatch(/contours/i);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("in a column of text the inputs, the answer and the picture share one screen", async ({ page, host }) => {
  await page.setViewportSize({ width: 700, height: 900 });
  await embed(page, host, article(example));
  await expectValue(page, logDensity());
  for (const part of [cell(page, "Estimate of v1, Cohort 1"), headline(page), page.locator(".picture svg").first()]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

test("Tab leads in, through a slider that works, and out again", async ({ page, host }) => {
  const element = '<sum-step example="one-cohort" inputs="sliders" tools="none"></sum-step>';
  await embed(page, host, article(`${element}<a href="#">After</a>`));
  await expectValue(page, logDensity());
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  const slider = page.getByRole("slider").first();
  await expect(slider).not.toHaveValue("0.4");
  await expectValue(page, logDensity({ beta: [Number(await slider.inputValue()), 0] }));

  const isOut = () => page.evaluate(() => document.activeElement.localName === "a");
  for (let presses = 0; presses < 30 && !(await isOut()); presses++) await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "After" })).toBeFocused();
});

test("with reduced motion, a presented step arrives without moving", async ({ page, host }) => {
  await embed(page, host, article(example));
  await button(page, "Present").click();
  await page.keyboard.press("ArrowRight");
  const animated = () =>
    answer(page)
      .locator(".worked-step")
      .evaluateAll((steps) => steps.filter((step) => getComputedStyle(step).animationName !== "none").length);
  await expect.poll(animated).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(animated).toBe(0);
});
