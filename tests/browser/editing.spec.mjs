import { answer, button, cell, expectValue, fault, headline, logDensity, logNormal } from "./calculator.mjs";
import { open, paste, problemOf } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

const estimate = (page, variant = "v1") => cell(page, `Estimate of ${variant}, Cohort 1`);

test("opens solved, and each worked example is a click away", async ({ page, site }) => {
  await open(page, site);
  await expect(headline(page)).toContainText("1.162");
  await button(page, "Two cohorts").click();
  await expect(headline(page)).toContainText("3.652");
  await button(page, "Different LD").click();
  await expect(headline(page)).toContainText("4.6795");
  await button(page, "Round last").click();
  await expect(headline(page)).toContainText("3.632");
});

test("follows an edit and a pasted block, and recovers from a bad value", async ({ page, site }) => {
  await open(page, site);
  await estimate(page).fill("0.55");
  await expectValue(page, logDensity({ b: [0.55, 0.1] }));

  await paste(page, "0.20\t0.1\r\n0.35\t0.3\r\n", estimate(page));
  const pasted = { b: [0.2, 0.35], se: [0.1, 0.3] };
  await expectValue(page, logDensity(pasted));
  await expect(estimate(page)).toHaveValue("0.20");

  const se = cell(page, "Standard error of v2, Cohort 1");
  await se.fill("0.3x");
  await expect(se).toHaveAttribute("aria-invalid", "true");
  await expect(se).toHaveAccessibleDescription(/0\.3x/);
  await expect(se).toHaveValue("0.3x");
  await expect(page.locator(".result-body")).toHaveCSS("opacity", "0.4");
  await expect(headline(page)).toContainText(logDensity(pasted).toFixed(3).replace("-", "−"));

  await se.fill("0,4");
  await expectValue(page, logDensity({ ...pasted, se: [0.1, 0.4] }));
  await expect(fault(page)).toHaveCount(0);
});

test("mirrors LD, and reads a whole matrix as R prints it", async ({ page, site }) => {
  await open(page, site);
  await cell(page, "LD of Cohort 1, v2 with v1").fill("-0.3");
  await expect(cell(page, "LD of Cohort 1, v1 with v2")).toHaveValue("-0.3");
  await expectValue(page, logDensity({ r: -0.3 }));
  await paste(page, "     [,1] [,2]\n[1,]  1.0  0.7\n[2,]  0.7  1.0\n", cell(page, "LD of Cohort 1, v1 with v1"));
  await expectValue(page, logDensity({ r: 0.7 }));
  await cell(page, "LD of Cohort 1, v1 with v2").fill("0.1");
  await expectValue(page, logDensity({ r: 0.1 }));
});

test("undoes a cell's keystrokes together, and redoes them", async ({ page, site }) => {
  await open(page, site);
  await estimate(page).focus();
  await page.keyboard.type("0.456");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("-0.2");
  await expectValue(page, logDensity({ b: [0.456, -0.2] }));
  await page.keyboard.press("ControlOrMeta+z");
  await expectValue(page, logDensity({ b: [0.456, 0.1] }));
  await button(page, "Undo").click();
  await expectValue(page, logDensity());
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Redo").click();
  await expect(estimate(page)).toHaveValue("0.456");
});

test("a slider's drag is one step to undo, and r stops where the LD would be impossible", async ({ page, site }) => {
  await open(page, site);
  const box = await page.getByRole("slider", { name: "Slide β of v2" }).boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.9, box.y + box.height / 2, { steps: 8 });
  await page.mouse.up();
  const { beta } = await problemOf(page);
  expect(beta[1]).toBeGreaterThan(0.1);
  await expectValue(page, logDensity({ beta }));
  await button(page, "Undo").click();
  await expectValue(page, logDensity());

  // With r12 = 0.5 and r13 = 0.8, r23 must lie within 0.4 ± √(0.75 · 0.36).
  await button(page, "Add a variant to Cohort 1").click();
  await cell(page, "LD of Cohort 1, v1 with v3").fill("0.8");
  const slider = page.getByRole("slider", { name: "Slide r of v2 with v3" });
  await expect(slider).toHaveAttribute("max", "0.91");
  await slider.press("Home");
  await expect(cell(page, "LD of Cohort 1, v3 with v2")).toHaveValue("−0.11");
});

test("moves β to the best fit", async ({ page, site }) => {
  await open(page, site);
  await button(page, "Move to best fit").click();
  await expectValue(page, logDensity({ beta: [1 / 3, -1 / 15] }));
});

test("keeps β, the other cohorts and the overlap in step with the variants and cohorts", async ({ page, site }) => {
  await open(page, site, "different-ld");
  await button(page, "Add a variant to Cohort A").click();
  const atMean = (se, r) => logDensity({ b: [0, 0], beta: [0, 0], se: [se, se], r });
  await expectValue(page, atMean(0.2, 0.2) + atMean(0.1, 0.8) + logNormal(0, 0, 0.2) + logNormal(0, 0, 0.1), 4);
  await button(page, "Remove v3 from Cohort B").click();
  await button(page, "Remove v2 from Cohort B").click();
  const [a, b] = [logNormal(0, 0, 0.2), logNormal(0, 0, 0.1)];
  await expectValue(page, a + b, 4);

  await page.getByLabel("The samples overlap").check();
  await cell(page, "Overlap, Cohort A with Cohort B").fill("0.6");
  await button(page, "Duplicate Cohort B").click();
  await expectValue(page, a + 2 * b - Math.log(1 - 0.36) / 2, 4);
  await button(page, "Remove Cohort A").click();
  await expectValue(page, 2 * b, 4);
});

test("a pasted column adds variants, and β grows with them", async ({ page, site }) => {
  await open(page, site);
  await paste(page, "0.3\t0.2\n0.1\t0.25\n0.5\t0.4", estimate(page));
  await expect(fault(page)).toBeVisible();
  for (const other of ["v1", "v2"]) await cell(page, `LD of Cohort 1, v3 with ${other}`).fill("0");
  await expectValue(page, logDensity() + logNormal(0.5, 0, 0.4));
  await expect(cell(page, "β of v1")).toHaveValue("0.4");
});

test("editing never moves the scale", async ({ page, site }) => {
  await open(page, site);
  await page.locator("sum-step").evaluate((element) => {
    const { scale, digits, ...unscaled } = element.problem;
    element.problem = { ...unscaled, beta: [0.2, 0] };
  });
  await expectValue(page, logDensity({ beta: [0.2, 0] }), 4);
  await page.locator(".inputs summary", { hasText: "More" }).click();
  // This n would make the core assume effects per allele.
  await cell(page, "Sample size, n").fill("5000");
  await estimate(page).fill("0.25");
  await expectValue(page, logDensity({ b: [0.25, 0.1], beta: [0.2, 0] }), 4);
  await expect(button(page, "Standardized")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Per allele").click();
  await expectValue(page, logNormal(0.25, 0.2, 0.2) + logNormal(0.1, 0.625 * 0.25, 0.25 * Math.sqrt(0.75)), 4);
  await page.getByLabel("Digits").selectOption("6");
  await expectValue(page, logNormal(0.25, 0.2, 0.2) + logNormal(0.1, 0.625 * 0.25, 0.25 * Math.sqrt(0.75)), 6);
});

test("with 3 cohorts of 1,000 variants, few cells are drawn and typing waits for no answer", async ({ page, site }) => {
  test.slow();
  await open(page, site);
  await page.locator("sum-step").evaluate((element) => {
    const ld = Float64Array.from({ length: 1e6 }, (_, at) => 0.5 ** Math.abs(Math.floor(at / 1000) - (at % 1000)));
    const cohort = { estimates: Array(1000).fill(0), se: Array(1000).fill(0.1), ld, ldN: "own" };
    element.problem = { version: 1, analysis: "likelihood", cohorts: [cohort, cohort, cohort], scale: "standardized" };
  });
  // This LD makes each estimate depend on the one before it alone.
  const atZero = 3 * (logNormal(0, 0, 0.1) + 999 * logNormal(0, 0, 0.1 * Math.sqrt(0.75)));
  await expectValue(page, atZero, 4);
  expect(await page.locator(".inputs input").count()).toBeLessThan(800);

  // The worker is made to seem busy for as long as the typing lasts.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => postMessage.apply(this, message));
    };
    window.resume = () => {
      Worker.prototype.postMessage = postMessage;
      for (const post of held) post();
    };
  });
  await estimate(page).focus();
  await page.keyboard.type("0.1500");
  await expect(estimate(page)).toHaveValue("0.1500");
  await expect(page.locator(".toast .busy")).toBeVisible();
  await page.evaluate(() => window.resume());
  await expectValue(page, atZero - 1.5 ** 2 / 0.75 / 2, 4);

  await page
    .locator(".card .grid.wide")
    .first()
    .evaluate((grid) => grid.scrollTo(1e6, 1e6));
  const last = cell(page, "LD of Cohort 1, v1000 with v999");
  await last.fill("half");
  await expect(fault(page)).toContainText("“half”");
  await last.fill("0.4");
  await expect(cell(page, "LD of Cohort 1, v999 with v1000")).toHaveValue("0.4");
  await expect(answer(page)).not.toHaveAttribute("stale");
});
