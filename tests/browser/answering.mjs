// What a user does with an answer.
import { readFile } from "node:fs/promises";
import { button } from "./calculator.mjs";
import { expect } from "./support.mjs";

/** Presses Tab until `target` has the focus. */
export async function tabTo(page, target, key = "Tab") {
  await expect(target).toBeVisible();
  const found = await target.elementHandle();
  for (let presses = 0; presses < 150; presses++) {
    if (await found.evaluate((element) => element.matches(":focus"))) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reaches ${target}`);
}

/** Reaches `target` and presses Enter on it, with no pointer. */
export async function pressByKeyboard(page, target, key) {
  await tabTo(page, target, key);
  await page.keyboard.press("Enter");
}

export async function typeByKeyboard(page, field, text) {
  await tabTo(page, field);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

export const number = (page, id) => page.locator(`sum-step-result [data-id="${id}"]`);

export const setProblem = (page, problem) =>
  page.locator("sum-step").evaluate((element, given) => (element.problem = { version: 1, ...given }), problem);

export async function exported(page, item) {
  await page.locator("sum-step-export summary").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, item).click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** The text that would reach the printer after `action`. */
export async function printed(page, action) {
  await page.evaluate(() => {
    window.printing = new Promise((resolve) => (window.print = resolve));
  });
  await action();
  await page.evaluate(() => window.printing);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("sum-step")).toBeHidden();
  await expect(page.locator(".printed button:visible")).toHaveCount(0);
  const text = await page.locator(".printed").innerText();
  await page.emulateMedia({ media: "screen" });
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(page.locator(".printed")).toHaveCount(0);
  return text;
}
