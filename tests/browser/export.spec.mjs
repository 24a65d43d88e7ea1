import { exported, printed, setProblem } from "./answering.mjs";
import { button, logDensity, open } from "./calculator.mjs";
import { expect, test } from "./support.mjs";

const documents = {
  LaTeX: ["tex", /\\documentclass[^]*1\.162[^]*\\end\{document\}/],
  Markdown: ["md", /^# [^]*1\.162/],
  HTML: ["html", /<html[^]*<math[^]*1\.162/],
  CSV: ["csv", /,1\.16169/],
  "R script": ["R", /<-[^]*0\.25/],
  "Python script": ["py", /import numpy[^]*0\.25/],
};

for (const [item, [extension, pattern]] of Object.entries(documents)) {
  test(`exports ${item}`, async ({ page, site }) => {
    await open(page, site, "one-cohort");
    const { name, bytes } = await exported(page, item);
    expect(name).toBe(`one-cohort.${extension}`);
    expect(String(bytes)).toMatch(pattern);
  });
}

test("JSON holds the unrounded result", async ({ page, site }) => {
  await open(page, site);
  expect(JSON.parse((await exported(page, "JSON")).bytes).logLikelihood).toBeCloseTo(logDensity(), 12);
});

test("a picture from a dark page is saved on white, with names as text", async ({ page, site }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, site);
  const variants = ["<b>x</b>", "a&b"];
  await setProblem(page, { analysis: "jointEffects", cohort: { variants, z: [1, 2], ld: "1 -0.5\n-0.5 1" } });
  await expect(page.locator(".picture")).toContainText("a&b");
  await page.locator(".pictures").getByRole("button", { name: "LD", exact: true }).click();
  await expect(page.locator(".picture canvas").first()).toBeVisible();

  const svg = String((await exported(page, "SVG")).bytes);
  const parsed = await page.evaluate((source) => {
    const drawing = new DOMParser().parseFromString(source, "image/svg+xml");
    const texts = [...drawing.querySelectorAll("text")];
    return {
      texts: texts.map((text) => text.textContent),
      strays: drawing.querySelectorAll("parsererror, foreignObject, b, [class]").length,
      lightest: Math.max(...texts.flatMap((text) => text.getAttribute("fill").match(/\d+/g).map(Number))),
    };
  }, svg);
  expect(parsed.texts).toEqual(expect.arrayContaining([...variants, "−0.50"]));
  expect(parsed.strays).toBe(0);
  expect(parsed.lightest).toBeLessThan(128);

  const { bytes } = await exported(page, "PNG");
  const colours = await page.evaluate(
    async (numbers) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(numbers)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const counts = { warm: 0, cool: 0 };
      for (let at = 0; at < data.length; at += 4) {
        if (Math.abs(data[at] - data[at + 2]) > 40) counts[data[at] > data[at + 2] ? "warm" : "cool"]++;
      }
      return { corner: [...data.slice(0, 4)], ...counts };
    },
    [...bytes],
  );
  expect(colours.corner).toEqual([255, 255, 255, 255]);
  // Two cells of each sign.
  expect(colours.cool).toBeGreaterThan(10_000);
  expect(colours.warm / colours.cool).toBeCloseTo(1, 1);
});

test("the printed page has the data, the picture and the steps, and no controls", async ({ page, site }) => {
  await open(page, site, "one-cohort");
  await page.locator("sum-step-export summary").click();
  const text = await printed(page, () => button(page, "Print or PDF").click());
  expect(text).toMatch(/One cohort[^]*0\.25[^]*1\.162[^]*β for v1[^]*0\.001875/);
  await expect(page.locator("sum-step")).toBeVisible();
});

test("the printed page keeps the LD check's warning", async ({ page, site }) => {
  await open(page, site, "wrong-sign");
  await expect(button(page, "Shrink the LD to fit")).toBeVisible();
  await page.locator("sum-step-export summary").click();
  expect(await printed(page, () => button(page, "Print or PDF").click())).toMatch(/do not fit the LD/);
});
