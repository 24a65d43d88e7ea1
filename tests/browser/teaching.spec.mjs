// Checking, practising and presenting. Those tests that say so never touch the pointer.
import { pressByKeyboard, printed, setProblem, tabTo, typeByKeyboard } from "./answering.mjs";
import { answer, button, cell, copied, expectValue, headline, logDensity, open, problemOf } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

const questions = (page) => page.locator(".questions > li");
const steps = (page) => page.locator(".worked-step");

// In the opening example u = (−0.5, −0.4), so Q is 0.28 with the LD and 0.41 without.
const withoutLd = (logDensity() + 0.28 / 2 - 0.41 / 2).toFixed(3);

const exercise = {
  analysis: "likelihood",
  cohorts: [{ estimates: [0.3, 0.1], se: [0.2, 0.25], ld: "1 0.5\n0.5 1", ldN: "own" }],
  beta: [0.4, 0],
  scale: "standardized",
  questions: [
    { path: "cohorts[0].quadraticForm", prompt: "Find <b>Q</b>.", digits: 3 },
    { path: "logLikelihood", prompt: "Find the total.", digits: 3 },
  ],
};

async function openExercise(page, site) {
  await open(page, site);
  await setProblem(page, exercise);
  await pressByKeyboard(page, button(page, "Practice"));
  await expect(questions(page)).toHaveCount(2);
}

test("by keyboard, a slip is named, and what follows from it is told apart", async ({ page, site }) => {
  await open(page, site);
  await pressByKeyboard(page, button(page, "Check my working"));
  await typeByKeyboard(page, cell(page, "Your quadratic form"), "0.410");
  await expect(page.locator(".verdict.error")).toContainText("independent");
  await expect(cell(page, "Your quadratic form")).toHaveAttribute("aria-invalid", "true");

  await typeByKeyboard(page, cell(page, "Your log likelihood"), withoutLd);
  await expect(page.locator(".verdict.warning")).toContainText("follows rightly");
  await pressByKeyboard(page, page.locator(".verdict.warning button"));
  await expect(page.getByRole("group", { name: "quadratic form", exact: true })).toBeFocused();

  await typeByKeyboard(page, cell(page, "Your quadratic form"), "0.28");
  await typeByKeyboard(page, cell(page, "Your log likelihood"), logDensity().toFixed(2));
  await expect(answer(page)).toContainText("2 of 2 right");
});

test("a claim that is no number is kept and explained, and marks follow the inputs", async ({ page, site }) => {
  await open(page, site);
  await button(page, "Check my working").click();
  await typeByKeyboard(page, cell(page, "Your log likelihood"), "about one");
  await expect(answer(page).getByRole("alert")).toContainText("about one");
  await expect(cell(page, "Your log likelihood")).toHaveValue("about one");

  await typeByKeyboard(page, cell(page, "Your log likelihood"), logDensity().toFixed(3));
  await expect(answer(page)).toContainText("1 of 1 right");
  await page.locator('.inputs [data-id="input.beta[0]"]').fill("0");
  await expect(answer(page)).toContainText("0 of 1 right");
});

test("any entry of a large matrix can be checked, and earlier ones keep their marks", async ({ page, site }) => {
  await open(page, site);
  const ld = [0, 1, 2, 3, 4].map((row) => [0, 1, 2, 3, 4].map((column) => 0.5 ** Math.abs(row - column)));
  await setProblem(page, { analysis: "jointEffects", cohort: { z: [1, 2, 3, 2, 1], ld, ldN: "own" } });
  await button(page, "Check my working").click();
  // The inverse of this LD has 1/(1 − r²) in its corner, and −r/(1 − r²) beside it.
  const inverse = steps(page).filter({ hasText: "Inverse of the LD" });
  await typeByKeyboard(page, inverse.getByRole("textbox"), "1.333");
  await inverse.getByLabel("Entry").first().selectOption({ label: "1, 2" });
  await expect(inverse.getByRole("textbox")).toHaveValue("");
  await typeByKeyboard(page, inverse.getByRole("textbox"), "0.667");
  await expect(inverse.locator(".verdict.good")).toContainText("Entry 1, 1 as 1.333");
  await expect(inverse.locator(".verdict.error")).toContainText("Entry 1, 2 as 0.667");
});

test("what if shows both workings, and marks only the lines that differ", async ({ page, site }) => {
  await open(page, site);
  await page.getByLabel("What if").selectOption("ignored-ld");
  const mistaken = page.locator(".mistaken");
  await expect(mistaken.locator(".headline-value")).toContainText((-Math.log(2 * Math.PI * 0.05) - 0.205).toFixed(3));
  await expect(mistaken.locator('.differs [data-id="cohorts[0].quadraticForm"]')).toHaveText("0.41");
  await expect(page.locator('.differs [data-id="cohorts[0].residual[0]"]')).toHaveCount(0);
  await button(page, "Switch the mistake off").click();
  await expect(mistaken).toHaveCount(0);
});

test("a mistake that leaves no answer says so, above the right working", async ({ page, site }) => {
  await open(page, site);
  // Uncorrelated, these two would explain more than all of the trait.
  const cohort = { estimates: [0.9, 0.9], se: [0.1, 0.1], n: 20, ld: "1 0.9\n0.9 1", ldN: "own" };
  await setProblem(page, { analysis: "jointEffects", cohort });
  await expect(answer(page)).toContainText("held fixed");
  await page.getByLabel("What if").selectOption("ignored-ld");
  await expect(page.locator(".what-if")).toContainText("contradict");
  await expect(steps(page).locator(".mistaken")).toHaveCount(0);
});

test("by keyboard, an exercise hides its answers through every hint, and marks them", async ({ page, site }) => {
  await openExercise(page, site);
  const [first, second] = [questions(page).first(), questions(page).last()];
  await expect(first).toContainText("Find <b>Q</b>. Answer to 3 decimal places.");

  for (const question of [first, second]) {
    const hint = question.getByRole("button", { name: /hint/i });
    await pressByKeyboard(page, hint);
    await expect(question.locator(".worked-step")).toHaveCount(1);
    await expect(question.locator(".equation")).toHaveCount(0);
    while (await hint.isEnabled()) await page.keyboard.press("Enter");
    await expect(question.locator(".concealed").first()).toBeVisible();
  }
  expect(await page.locator("sum-step .frame").textContent()).not.toMatch(/0\.28|1\.16/);

  await typeByKeyboard(page, first.getByRole("textbox"), "0.3");
  await expect(first).toContainText("3 decimals");
  await typeByKeyboard(page, first.getByRole("textbox"), "0.280");
  await expect(first.locator(".verdict.good")).toBeVisible();
  await typeByKeyboard(page, second.getByRole("textbox"), logDensity().toFixed(3));
  await expect(page.locator(".score")).toContainText("All right");
});

test("a hint does not give a total away before its rounding", async ({ page, site }) => {
  await open(page, site, "two-cohorts");
  await setProblem(page, { ...(await problemOf(page)), questions: exercise.questions.slice(1) });
  await button(page, "Practice").click();
  const hint = page.getByRole("button", { name: /hint/i });
  while (await hint.isEnabled()) await hint.click();
  await expect(questions(page)).toContainText("3.366");
  await expect(questions(page)).not.toContainText("3.65");
});

for (const example of ["one-cohort", "common-effect", "two-variants", "linked-variants"]) {
  test(`each question of a new exercise after ${example} has hints, and accepts its answer`, async ({ page, site }) => {
    await open(page, site, example);
    await button(page, "Practice").click();
    await button(page, "New exercise").click();
    await expect(questions(page).first()).toBeVisible();
    for (const question of await questions(page).all()) {
      await question.getByRole("button", { name: "Hint" }).click();
      await expect(question.locator(".worked-step")).toHaveCount(1);
      await question.getByRole("button", { name: "Show the answer" }).click();
      const [, solution] = /is (\S+?)\.?(\s|$)/.exec(
        await question.locator(".callout.verdict", { hasText: /^The answer is/ }).innerText(),
      );
      await question.getByRole("textbox").fill(solution);
      await question.getByRole("button", { name: "Check" }).click();
      await expect(question.locator(".verdict.good")).toBeVisible();
    }
    // A hint stays when a later one has moved the report on to another test or variant.
    await expect(questions(page).first().locator(".worked-step").first()).toBeVisible();
  });
}

test("by keyboard, a lecturer writes an exercise that travels in a link, and opens with its answer hidden", async ({
  page,
  site,
}) => {
  await open(page, site);
  await pressByKeyboard(page, button(page, "Practice"));
  await pressByKeyboard(page, button(page, "Make this problem an exercise"));
  await tabTo(page, page.getByRole("checkbox", { name: "Ask quadratic form" }));
  await page.keyboard.press("Space");
  // Tabbing to a field selects what it holds.
  await tabTo(page, cell(page, "Question 1"));
  await page.keyboard.type("How far off is it?");
  await typeByKeyboard(page, page.getByLabel("Decimals"), "2");
  await expect(questions(page)).toContainText("How far off is it? Answer to 2 decimal places.");
  expect((await problemOf(page)).questions).toEqual([
    { path: "cohorts[0].quadraticForm", prompt: "How far off is it?", digits: 2 },
  ]);

  const student = await page.context().newPage();
  await student.goto(await copied(page, "Copy link"));
  await expect(questions(student)).toContainText("How far off is it?");
  await expect(headline(student)).toHaveCount(0);
});

test("the printed sheet has no answers, and its key has the same exercises", async ({ page, site }) => {
  await openExercise(page, site);
  await page.getByText("Print for a class").click();
  await page.getByLabel("Exercises").selectOption("3");
  const sheet = await printed(page, () => button(page, "Print the sheet").click());
  const key = await printed(page, () => button(page, "Print the answer key").click());
  expect(sheet).toContain("Exercise 3");
  expect(sheet).not.toContain("1.162");
  expect(key).toMatch(/Answer key[^]*0\.280[^]*1\.162[^]*Exercise 2/);
  const dataOf = (text) => text.split("\n").filter((line) => /^(v\d|Candidate)/.test(line));
  expect(dataOf(sheet).length).toBeGreaterThan(6);
  expect(dataOf(key)).toEqual(dataOf(sheet));
});

test("by keyboard, steps come one at a time, and the sliders stay live", async ({ page, site }) => {
  await open(page, site);
  const count = await steps(page).count();
  await pressByKeyboard(page, button(page, "Present"));
  await expect(steps(page)).toHaveCount(0);
  const presses = { ArrowRight: 1, PageDown: 2, ArrowDown: 3, PageUp: 2, End: count, ArrowLeft: count - 1, Home: 0 };
  for (const [key, shown] of Object.entries(presses)) {
    await page.keyboard.press(key);
    await expect(steps(page)).toHaveCount(shown);
    if (shown) await expect(steps(page).last()).toBeInViewport();
  }

  await tabTo(page, page.locator(".inputs input[type=range]").first(), "Shift+Tab");
  await page.keyboard.press("ArrowLeft");
  const beta = (await problemOf(page)).beta.map(Number);
  expect(beta[0]).toBeLessThan(0.4);
  await page.keyboard.press("PageDown");
  await expect(steps(page)).toHaveCount(1);
  await expectValue(page, logDensity({ beta }));

  await page.keyboard.press("Escape");
  await expect(steps(page)).toHaveCount(count);
  await expect(button(page, "Read")).toBeFocused();
});

test("on a projector the tests' table is at hand, and a wide matrix is set to fit", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, site, "mixed-directions");
  await button(page, "Present").click();
  await button(page, "Show the steps for PCA").click();
  await expect(page.locator(".headline-sentence")).toContainText("PCA");
  await page.keyboard.press("End");
  await expect(page.locator("mtable")).toHaveCount(3);
  const isCut = (lines) => lines.some((line) => line.scrollWidth > line.clientWidth + 1);
  expect(await page.locator(".equation-value").evaluateAll(isCut)).toBe(false);
});

test("every lesson's examples solve, and each question has one right answer", async ({ page, site }) => {
  await page.goto(`${site}#lessons`);
  const lessons = page.locator("sum-step-lessons");
  await expect(lessons.locator("nav button")).toHaveCount(3);
  for (const tab of await lessons.locator("nav button").all()) {
    await tab.click();
    for (const example of await lessons.locator("sum-step").all()) {
      await example.scrollIntoViewIfNeeded();
      await expect(example.locator(".headline-value")).toBeVisible();
    }
    for (const question of await lessons.locator("article > fieldset").all()) {
      let right = 0;
      for (const option of await question.getByRole("radio").all()) {
        await option.check();
        right += await question.locator(".callout.good").count();
      }
      expect(right).toBe(1);
    }
  }
});
