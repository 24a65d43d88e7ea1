// Axe in each of the answer's modes, with marks, hints and warnings showing.
import AxeBuilder from "@axe-core/playwright";
import { button, cell, open } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

async function expectAccessible(page, selector) {
  const axe = () => new AxeBuilder({ page }).include(selector);
  expect((await axe().analyze()).violations).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect((await axe().withRules("color-contrast").analyze()).violations).toEqual([]);
}

const visits = {
  async "what if"(page) {
    await page.getByLabel("What if").selectOption("ignored-ld");
    await expect(page.locator(".what-if")).toBeVisible();
  },
  async checking(page) {
    await button(page, "Check my working").click();
    await cell(page, "Your quadratic form").fill("0.41");
    await page.keyboard.press("Enter");
    await expect(page.locator(".verdict")).toBeVisible();
  },
  async practice(page) {
    await button(page, "Practice").click();
    await button(page, "New exercise").click();
    await button(page, "Show the answer").first().click();
    await expect(page.locator(".hints")).toBeVisible();
  },
  async authoring(page) {
    await button(page, "Practice").click();
    await button(page, "Make this problem an exercise").click();
    await page.getByRole("checkbox", { name: "Ask quadratic form" }).check();
  },
  async presenting(page) {
    await button(page, "Present").click();
    await button(page, "Next step").click();
  },
};

test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const [mode, visit] of Object.entries(visits)) {
  test(`axe finds nothing in ${mode}`, async ({ page, site }) => {
    await open(page, site);
    await visit(page);
    await expectAccessible(page, "main");
  });
}

test("axe finds nothing in a lesson", async ({ page, site }) => {
  await page.goto(`${site}#lessons`);
  await expect(page.locator("sum-step-lessons .headline-value").first()).toBeVisible();
  await expectAccessible(page, "sum-step-lessons");
});
