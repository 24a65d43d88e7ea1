// What each attribute shows, and the element as a script sees it.
import { button, cell, expectValue, headline, logDensity, logNormal } from "./calculator.mjs";
import { embed, example, expectLive } from "./hosting.mjs";
import { expect, test } from "./support.mjs";

const set = (page, name, value) =>
  page.locator("sum-step").evaluate((element, pair) => element.setAttribute(...pair), [name, value]);

test("each attribute takes its part away, on a live element", async ({ page, host }) => {
  await embed(page, host, example);
  await expectValue(page, logDensity());
  for (const [name, value, part] of [
    ["plots", "none", page.locator(".picture")],
    ["tools", "none", page.locator(".result-tools, .heading .tools")],
    ["inputs", "sliders", page.locator(".inputs").getByRole("textbox")],
    ["inputs", "none", page.getByRole("slider")],
    ["steps", "none", page.locator(".worked-step")],
  ]) {
    await expect(part.first(), name).toBeVisible();
    await set(page, name, value);
    await expect(part, name).toHaveCount(0);
  }
  await set(page, "digits", "6");
  await expectValue(page, logDensity(), 6);
});

test("steps chooses by a step's name in every cohort, by its full id, or by section", async ({ page, host }) => {
  await embed(page, host, '<sum-step example="two-cohorts" steps="residual"></sum-step>');
  const shown = () => page.locator(".worked-step").evaluateAll((steps) => steps.map((step) => step.dataset.step));
  await expect.poll(shown).toEqual(["cohorts[0].residual", "cohorts[1].residual"]);
  await set(page, "steps", "cohorts[1].mean cohorts[0].residual");
  await expect.poll(shown).toEqual(["cohorts[0].residual", "cohorts[1].mean"]);
  await set(page, "steps", "cohorts[1]");
  await expect.poll(async () => [...new Set((await shown()).map((id) => id.split(".")[0]))]).toEqual(["cohorts[1]"]);
  await set(page, "steps", "residuals");
  await expect(page.getByText(/No step is called residuals\..* residual, /)).toBeVisible();
});

test("practice asks the problem's questions and keeps the answer out of sight", async ({ page, host }) => {
  const questions = [{ path: "logLikelihood", prompt: "Find the log likelihood.", digits: 2 }];
  const problem = { version: 1, analysis: "likelihood", cohorts: [{ estimates: [0.5], se: [0.2] }], questions };
  const files = { "exercise.json": JSON.stringify(problem) };
  await embed(page, host, '<sum-step src="exercise.json" practice tools="none"></sum-step>', { files });
  const field = page.locator("sum-step-practice").getByRole("textbox");
  await expect(field).toBeVisible();
  await expect(page.locator(".headline-value, .peek, .worked-step")).toHaveCount(0);
  await field.fill(logNormal(0.5, 0, 0.2).toFixed(2));
  await field.press("Enter");
  await expect(page.locator("sum-step-practice")).toContainText("Right");
});

test("tabs offers the other analyses", async ({ page, host }) => {
  await embed(page, host, example);
  await expect(headline(page)).toBeVisible();
  await expect(page.locator(".frame > .tabs")).toHaveCount(0);
  await set(page, "tabs", "");
  await page.locator(".frame > .tabs > button").nth(1).click();
  await expect.poll(() => page.locator("sum-step").evaluate(({ problem }) => problem.analysis)).toBe("fit");
});

test("each edit fires one bubbling result, and the property follows it", async ({ page, host }) => {
  const listener = 'results = []; document.addEventListener("sumstep-result", (e) => results.push(e.detail))';
  await embed(page, host, `<script>${listener}</script>${example}`);
  await expectLive(page);
  await button(page, "Along one β").click();
  await expect(button(page, "Along one β")).toHaveAttribute("aria-pressed", "true");
  expect(await page.evaluate(() => window.results.map((result) => result.logLikelihood))).toEqual([
    expect.closeTo(logDensity(), 12),
    expect.closeTo(logDensity({ b: [0.7, 0.1] }), 12),
  ]);
  expect(await page.locator("sum-step").evaluate(({ problem }) => problem.cohorts[0].estimates)).toEqual(["0.7", 0.1]);
});

test("a problem set before the script has loaded is used, and a bad one is refused", async ({ page, host }) => {
  const problem = { version: 1, analysis: "likelihood", cohorts: [{ estimates: [0.5], se: [0.2] }], beta: [0.1] };
  await embed(page, host, "<sum-step></sum-step>", { script: "" });
  await page.locator("sum-step").evaluate((element, problem) => (element.problem = problem), problem);
  await page.addScriptTag({ url: "sumstep.embed.js" });
  await expectValue(page, logNormal(0.5, 0.1, 0.2), 4);

  const refusal = await page.locator("sum-step").evaluate((element) => {
    try {
      element.problem = { version: 2 };
    } catch ({ name, field }) {
      return { name, field };
    }
  });
  expect(refusal).toEqual({ name: "SumstepError", field: "version" });
  await expect(cell(page, "Estimate of v1, Cohort 1")).toHaveValue("0.5");
});

test("print has the working, of an element that has started and of one that has not", async ({ page, host }) => {
  await embed(page, host, `${example}<hr style="height: 4000px"><sum-step><p>Static working</p></sum-step>`);
  await expectValue(page, logDensity());
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".worked-step").last()).toBeVisible();
  await expect(button(page, "Present")).toBeHidden();
  await expect(page.getByText("Static working")).toBeVisible();
});
