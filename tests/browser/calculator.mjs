// What a user does on the calculator's page, and answers worked out apart from it.
import { expect } from "./support.mjs";

export const cell = (page, name) => page.getByRole("textbox", { name, exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const headline = (page) => page.locator(".headline-value");
export const answer = (page) => page.locator("sum-step-result");
export const fault = (page) => page.locator(".inputs .fault");
export const tab = (page, name) =>
  page.getByRole("group", { name: "Analysis", exact: true }).getByRole("button", { name });
export const problemOf = (page) => page.locator("sum-step").evaluate((element) => element.problem);

/** Expects the headline to be `value`, rounded to `digits`. */
export async function expectValue(page, value, digits = 3) {
  await expect(headline(page)).toContainText(value.toFixed(digits).replace("-", "−"));
  await expect(answer(page)).not.toHaveAttribute("stale");
}

/** Does `action`, and gives the result that follows from it. */
export async function resultOf(page, action) {
  await page.evaluate(() => {
    delete window.result;
    window.addEventListener("sumstep-result", ({ detail }) => (window.result = detail));
  });
  await action();
  return (await page.waitForFunction(() => window.result)).jsonValue();
}

/** Opens the site, on an example if one is named, and waits for its answer. */
export async function open(page, site, example) {
  // New exercises take their seeds from here.
  await page.addInitScript(() => {
    let state = 1;
    Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  });
  await page.goto(example ? `${site}#example=${example}` : site);
  await expect(headline(page)).toBeVisible();
}

export async function chooseFromMenu(page, menu, item) {
  await page.locator("header summary", { hasText: menu }).click();
  await page.locator("header").getByRole("button", { name: item }).click();
}

/** Pastes through the real clipboard, into `target` or else with nothing focused. */
export async function paste(page, text, target) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  if (target) await target.focus();
  else await page.locator("h1").click();
  await page.keyboard.press("ControlOrMeta+v");
}

export async function copied(page, item) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await chooseFromMenu(page, "Share", item);
  await expect(page.locator(".toast")).toContainText("copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Opens files, given as content by name. */
export function chooseFiles(page, files) {
  const list = Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) }));
  return page.locator(".panel > .paste-box input").setInputFiles(list);
}

/** The log density of two estimates on the standardized scale. Its defaults are the opening example. */
export function logDensity({ b = [0.3, 0.1], se = [0.2, 0.25], r = 0.5, beta = [0.4, 0] } = {}) {
  const [u, v] = [(b[0] - beta[0] - r * beta[1]) / se[0], (b[1] - r * beta[0] - beta[1]) / se[1]];
  const quadraticForm = (u * u + v * v - 2 * r * u * v) / (1 - r * r);
  return -Math.log(2 * Math.PI * se[0] * se[1] * Math.sqrt(1 - r * r)) - quadraticForm / 2;
}

/** The log density of one estimate. */
export const logNormal = (x, mean, sd) => -Math.log(sd * Math.sqrt(2 * Math.PI)) - ((x - mean) / sd) ** 2 / 2;
