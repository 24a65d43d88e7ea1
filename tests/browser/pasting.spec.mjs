import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { answer, button, cell, chooseFiles, expectValue, fault, logDensity, logNormal } from "./calculator.mjs";
import { open, paste, problemOf, resultOf } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

const table = (...rows) => ["SNP\tBP\tA1\tA2\tBETA\tSE", ...rows.map((row) => row.replaceAll(" ", "\t"))].join("\n");
const first = table("rs1 100 A G 0.5 0.2", "rs2 200 C T 0.1 0.25");
const ld = "1 0.3\n0.3 1\n";
const firstValue = logDensity({ b: [0.5, 0.1], r: 0.3, beta: [0, 0] });

test("a table and its LD, pasted anywhere, replace the example", async ({ page, site }) => {
  await open(page, site);
  await paste(page, first);
  await expect(page.getByLabel("Role of BETA")).toHaveValue("estimate");
  await expect(page.locator("sum-step-reading")).toContainText("The effect allele is A1");
  await paste(page, ld);
  await expectValue(page, firstValue);

  await page.getByRole("group", { name: "Where does this LD come from?" }).getByText("The same people").click();
  expect((await problemOf(page)).cohorts[0].ldN).toBe("own");

  await page.getByLabel("Role of BP").selectOption("se");
  await expectValue(page, logDensity({ b: [0.5, 0.1], se: [100, 200], r: 0.3, beta: [0, 0] }));
  await button(page, "Undo").first().click();
  await expectValue(page, firstValue);
});

test("files, gzipped or not, become aligned cohorts that every analysis uses", async ({ page, site }) => {
  await open(page, site);
  await chooseFiles(page, {
    "north.ld": ld,
    "north.tsv.gz": gzipSync(first),
    "south.ld.gz": gzipSync(ld),
    "south.tsv": table("rs1 100 G A -0.2 0.2", "rs2 200 C T 0.3 0.25"),
  });
  await expectValue(page, firstValue + logDensity({ b: [0.2, 0.3], r: -0.3, beta: [0, 0] }));
  await page.locator("summary", { hasText: "Alignment" }).click();
  await expect(page.getByRole("group", { name: "Alignment of the variants" }).locator("tr").nth(1)).toHaveText(
    /rs1\s*matched\s*turned/,
  );

  await page.getByRole("group", { name: "south" }).getByLabel("Swap alleles").check();
  await expectValue(page, firstValue + logDensity({ b: [-0.2, -0.3], r: -0.3, beta: [0, 0] }));

  await button(page, "Joint effects").click();
  await expect(answer(page).getByRole("table").first()).toContainText("rs2");
});

test("a dropped file goes to the cohort that it is dropped on", async ({ page, site }) => {
  await open(page, site, "different-ld");
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["1 0.2\n0.2 1"], "b.ld"));
    return data;
  });
  await page.getByRole("group", { name: "Cohort B", exact: true }).dispatchEvent("drop", { dataTransfer });
  const common = { r: 0.2, beta: [0.2, 0] };
  const [a, b] = [
    { b: [0.2, 0.04], se: [0.2, 0.2] },
    { b: [0.2, 0.16], se: [0.1, 0.1] },
  ];
  await expectValue(page, logDensity({ ...common, ...a }) + logDensity({ ...common, ...b }), 4);
});

test("variants under different names are matched with a click", async ({ page, site }) => {
  await open(page, site);
  const second = table("rs1 100 A G 0.2 0.2", "1:200 200 C T 0.3 0.25");
  await chooseFiles(page, { "a.tsv": first, "a.ld": ld, "b.tsv": second, "b.ld": ld });
  await expectValue(page, logNormal(0.5, 0, 0.2) + logNormal(0.2, 0, 0.2));
  await button(page, "Standardized").click();
  await cell(page, "β of rs1").fill("0.3");
  await button(page, "Match 1:200").click();
  const common = { r: 0.3, beta: [0.3, 0] };
  await expectValue(page, logDensity({ ...common, b: [0.5, 0.1] }) + logDensity({ ...common, b: [0.2, 0.3] }));
});

test("cohorts with no name in common are matched by position too", async ({ page, site }) => {
  await open(page, site);
  const second = table("1:100 100 A G 0.2 0.2", "1:200 200 C T 0.3 0.25");
  await chooseFiles(page, { "a.tsv": first, "a.ld": ld, "b.tsv": second, "b.ld": ld });
  await button(page, "Match them by position and alleles").click();
  await expectValue(page, firstValue + logDensity({ b: [0.2, 0.3], r: 0.3, beta: [0, 0] }));
});

test("LD goes to the table of the same name, and one undo takes back all the files", async ({ page, site }) => {
  await open(page, site);
  await chooseFiles(page, { "a.tsv": first, "b.tsv": first, "b.ld": ld });
  await expect(page.locator(".waiting")).toContainText(/^\s*a: 2 variants need their LD/);
  await button(page, "Undo").first().click();
  await expectValue(page, logDensity());
});

test("real files keep nothing of the example that they replace", async ({ page, site }) => {
  const sample = (name) => readFileSync(new URL(`../readers/files/${name}.txt`, import.meta.url), "utf8");
  await open(page, site);
  await paste(page, sample("matrices/bad_numpy_elided"));
  await expect(fault(page)).toContainText("cut short");
  await paste(page, sample("tables/plink2_linear"));
  await expect(page.locator("sum-step-reading")).toContainText("Read as PLINK 2, 5 rows");
  await expect(answer(page)).toBeEmpty();
  const { scale, variants } = await resultOf(page, () => paste(page, sample("matrices/plink2_vcor")));
  expect([scale, variants.length]).toEqual(["per-allele", 5]);
  expect(await problemOf(page)).not.toHaveProperty("title");
});

test("a table with no header is given its roles by hand", async ({ page, site }) => {
  await open(page, site);
  await paste(page, "rs1 0.5 0.2\nrs2 0.1 0.25\nrs3 0.2 0.1");
  for (const [column, role] of [
    [2, "estimate"],
    [3, "se"],
  ]) {
    await page.getByLabel(`Role of ${column}`).selectOption(role);
  }
  await paste(page, "1 0.3 0\n0.3 1 0\n0 0 1");
  await expectValue(page, firstValue + logNormal(0.2, 0, 0.1));
});

test("an error points at its line and column, where it can be mended", async ({ page, site }) => {
  await open(page, site);
  await paste(page, first.replace("0.25", "0.2five"));
  await expect(fault(page)).toContainText("0.2five");
  await button(page, "Line 3, column 17").click();
  await page.keyboard.type("0.25");
  await paste(page, ld);
  await expectValue(page, firstValue);
});

test("text that is not understood is kept, and changes nothing", async ({ page, site }) => {
  await open(page, site);
  const before = await problemOf(page);
  await paste(page, "Dear colleague,\nthe results are attached.");
  await expect(fault(page)).toBeVisible();
  await expect(cell(page, "Paste or drop a table or LD")).toHaveValue(/Dear colleague/);
  expect(await problemOf(page)).toEqual(before);
  await button(page, "Discard this text").click();
  await expect(fault(page)).toHaveCount(0);
});

test("asks where the LD comes from when the answer depends on it", async ({ page, site }) => {
  await open(page, site);
  await page.locator("sum-step").evaluate((element) => {
    const cohort = { z: [20, 19], ld: "1 -0.95\n-0.95 1" };
    element.problem = { version: 1, analysis: "jointEffects", cohort, given: ["v1"] };
  });
  await expect(page.getByRole("group", { name: "Where does this LD come from?" }).getByRole("alert")).toBeVisible();
  await button(page, "A reference panel of about 500").click();
  await expect(cell(page, "People in the LD reference panel")).toHaveValue("500");
  await expect(answer(page).getByRole("table").first()).toContainText("v2");
  await expect(fault(page)).toHaveCount(0);
});

test("names stay text", async ({ page, site }) => {
  const names = ["<b>x</b>", "a_b$c", "=1+1", "x|y"];
  await open(page, site);
  await paste(page, table(...names.map((name, at) => `${name} ${at + 1} A G 0.1 0.2`)));
  await expect(page.locator("sum-step-reading")).toContainText(names[0]);
  await paste(page, "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1");
  await cell(page, "Name of cohort 1").fill("<b>y</b>");
  await expectValue(page, 4 * logNormal(0.1, 0, 0.2));
  for (const name of names) {
    await expect(cell(page, `β of ${name}`)).toBeVisible();
    await expect(answer(page)).toContainText(name);
  }
  await expect(page.locator("b")).toHaveCount(0);
});
