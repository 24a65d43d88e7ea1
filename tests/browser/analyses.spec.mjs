// Each analysis from its inputs, and the whole page for accessibility.
import AxeBuilder from "@axe-core/playwright";
import { answer, button, cell, chooseFromMenu, fault, headline, open, paste, resultOf } from "./calculator.mjs";
import { tab } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

const unfold = (page, title) => page.locator(".inputs summary", { hasText: title }).click();

test("conditioning on the lead variant gives R's estimate and p", async ({ page, site }) => {
  await open(page, site, "linked-variants");
  await expect(answer(page)).toContainText("1.0253");
  await page.getByRole("group", { name: "Condition on" }).getByRole("button", { name: "v1" }).click();
  await expect(answer(page).getByRole("row", { name: /v2.*0\.0757.*0\.4151/ })).toBeVisible();
});

test("the regional tests' options reach the core", async ({ page, site }) => {
  await open(page, site, "two-variants");
  // With z = (1.8, −1.2) and r = 0.6, burden's Q is (w·z)².
  await unfold(page, "Weights");
  const weighted = await resultOf(page, () => cell(page, "My own weights").fill("2 1"));
  expect(weighted.burden.statistic).toBeCloseTo(2.4 ** 2, 10);

  await unfold(page, "Tests");
  await page.getByLabel("My own C", { exact: true }).check();
  const own = await resultOf(page, () => page.getByLabel("My own C, with").fill("0\n1"));
  expect(own.custom.chiSquare).toBeCloseTo(1.2 ** 2, 10);

  await page.getByLabel("Favour rare variants").check();
  await expect(fault(page)).toContainText(/frequenc/);
});

test("data entered once are in every analysis, and a missing n is asked for at its field", async ({ page, site }) => {
  await open(page, site);
  await cell(page, "Name of cohort 1").fill("Mine");
  const fit = await resultOf(page, () => tab(page, "Best fit").click());
  expect(fit.beta[0]).toBeCloseTo(1 / 3, 10);
  await tab(page, "Lasso").click();
  await expect(cell(page, "Sample size, n")).toHaveAttribute("aria-invalid", "true");
  await cell(page, "Sample size, n").fill("100");
  await expect(headline(page)).toBeVisible();
  await tab(page, "Combine").click();
  await tab(page, "Likelihood").click();
  await expect(cell(page, "Name of cohort 1")).toHaveValue("Mine");
  await expect(headline(page)).toContainText("1.162");
});

test("combines pasted z-scores, or named p-values", async ({ page, site }) => {
  await open(page, site, "several-traits");
  const result = await resultOf(page, () => paste(page, "c(1, 2, 3)", cell(page, "z of LDL")));
  expect(result.burden.statistic).toBeCloseTo(36, 10);

  // The Cauchy combination of equal p-values is that p-value.
  const named = await resultOf(page, () => paste(page, "Gene\tP\nAPO E\t0.02\nLDLR\t0,02\n"));
  expect(named.acat.p).toBeCloseTo(0.02, 10);
  await expect(cell(page, "p of APO E")).toHaveValue("0.02");
});

test("pasted individuals are regressed, summarized and sent on", async ({ page, site }) => {
  await open(page, site, "from-individuals");
  await page.getByLabel("Standardize the genotypes").uncheck();
  await paste(page, "snp,y\n0,1\n0,2\n1,2\n1,4\n2,6\n2,5\n");
  await expect(cell(page, "y of person 5")).toHaveValue("6");
  const regression = await resultOf(page, () => button(page, "Linear").click());
  expect(regression.estimates[1]).toBeCloseTo(2, 10);

  await cell(page, "snp of person 3").fill("one");
  await expect(cell(page, "snp of person 3")).toHaveAttribute("aria-invalid", "true");
  await cell(page, "snp of person 3").fill("1");
  await resultOf(page, () => button(page, "Summarize").click());
  await button(page.getByRole("group", { name: "Send this cohort to" }), "Joint effects").click();
  await expect(cell(page, "Estimate of snp, From individuals")).toHaveValue("2");
});

test("individuals pasted on another analysis find their own, with a PLINK file's trait", async ({ page, site }) => {
  await open(page, site);
  const rows = [
    [1, 0],
    [2, 0],
    [2, 1],
    [4, 1],
    [6, 2],
    [5, 2],
  ].map(([y, x], at) => `f p${at} 0 0 1 ${y} ${x}`);
  const raw = ["FID IID PAT MAT SEX PHENOTYPE rs1_A", ...rows].join("\n");
  const { cohort } = await resultOf(page, () => paste(page, raw));
  expect(cohort.estimates[0]).toBeCloseTo(2, 10);

  // The example's scale must not be taken for that of the effects sent.
  const sent = await resultOf(page, () => answer(page).getByRole("button", { name: "Likelihood" }).click());
  expect(sent.scale).toBe("per-allele");
});

test("a simulation's effect is found again, also on another tab", async ({ page, site }) => {
  await open(page, site, "from-individuals");
  await resultOf(page, () => button(page, "Linear").click());
  await unfold(page, "simulate people");
  await cell(page, "Ancestry groups").fill("2");
  await cell(page, "SD of the noise").fill("0.001");
  const { estimates } = await resultOf(page, () => button(page, "Simulate").click());
  [0, 0, 0.4, 0, 0, 0, 1].forEach((effect, index) => expect(estimates[index]).toBeCloseTo(effect, 2));

  const { joint } = await resultOf(page, () => tab(page, "Joint effects").click());
  expect(joint.estimates[1]).toBeCloseTo(estimates[2], 8);
});

test("a new problem waits for data", async ({ page, site }) => {
  await open(page, site);
  await chooseFromMenu(page, "File", "New");
  await expect(headline(page)).toHaveCount(0);
  await cell(page, "Estimate of v1, Cohort 1").fill("0.18");
  await cell(page, "Standard error of v1, Cohort 1").fill("0.2");
  await expect(headline(page)).toContainText("0.2855");
});

for (const [colorScheme, width, examples] of [
  ["light", 1280, ["overlap", "rare-weights", "linked-variants"]],
  ["dark", 360, ["two-files", "several-traits", "simpson"]],
]) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 800 } });

    async function expectAccessible(page) {
      test.slow();
      await page.locator(".inputs details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html).slice(0, 3)])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }

    for (const example of examples) {
      test(`${example} is accessible and fits`, async ({ page, site }) => {
        await open(page, site, example);
        await expectAccessible(page);
      });
    }

    test("a pasted table with an error is accessible and fits", async ({ page, site }) => {
      await open(page, site);
      await paste(page, "SNP A1 A2 BETA SE\nrs1 A G 0.1 0.2\nrs2 A G 0.1 x2");
      await expect(fault(page)).toBeVisible();
      await expectAccessible(page);
    });
  });
}

test("the chosen theme outlasts a reload", async ({ page, site }) => {
  await open(page, site);
  await chooseFromMenu(page, "Theme", "Dark");
  await page.reload();
  await expect(answer(page)).toHaveCSS("color-scheme", "dark");
});
