// The element's attributes, property and event, as an author of a page uses them.
import { answer, button, cell, expectValue, headline, logDensity, logNormal } from "./calculator.mjs";
import { dist, expect, test } from "./support.mjs";

const problem = { version: 1, analysis: "likelihood", cohorts: [{ estimates: [0.5], se: [0.2] }], beta: [0.1] };
const value = logNormal(0.5, 0.1, 0.2);

async function show(page, host, body, files = {}) {
  const html = `<!doctype html><meta charset="utf-8"><script src="sumstep.embed.js"></script>${body}`;
  await page.goto(await host({ folder: dist, files: { "index.html": html, ...files } }));
}

test("takes its problem from a child, a file or a property", async ({ page, host }) => {
  const json = JSON.stringify(problem);
  await show(
    page,
    host,
    `<sum-step id="a" steps="none" plots="none" inputs="none"><script type="application/json">${json}</script></sum-step>
     <sum-step id="b" steps="none" plots="none" inputs="none" src="problem.json" digits="2"></sum-step>
     <sum-step id="c"></sum-step>
     <script>
       addEventListener("sumstep-result", (event) => (event.target.dataset.result = event.detail.logLikelihood));
       document.getElementById("c").problem = ${json};
     </script>`,
    { "problem.json": json },
  );
  await expectValue(page.locator("#a"), value, 4);
  await expect(page.locator("#b .headline-value strong")).toHaveText("−1.31");
  await expectValue(page.locator("#c"), value, 4);
  expect(Number(await page.locator("#c").getAttribute("data-result"))).toBeCloseTo(value, 12);
  await expect(page.locator("#a").locator(".inputs, .plot, .worked-step")).toHaveCount(0);

  await page.locator("#c").evaluate((element) => element.setAttribute("example", "two-cohorts"));
  await expect(headline(page.locator("#c"))).toContainText("3.652");
});

test("says what is wrong with its source", async ({ page, host }) => {
  await show(page, host, `<sum-step example="none"></sum-step><sum-step src="gone.json"></sum-step>`);
  await expect(page.getByRole("alert")).toHaveText([/no example “none”.*one-cohort/, /gone\.json.*404/]);
});

test("starts when scrolled into view, and shows its static working until then", async ({ page, host }) => {
  await show(
    page,
    host,
    `<sum-step id="a"></sum-step><hr style="height:4000px"><sum-step id="b"><p>Static</p></sum-step>`,
  );
  await expect(headline(page.locator("#a"))).toBeVisible();
  await expect(page.getByText("Static")).toBeVisible();
  await expect(headline(page.locator("#b"))).toHaveCount(0);
  await page.locator("#b").scrollIntoViewIfNeeded();
  await expect(headline(page.locator("#b"))).toContainText("1.162");
  await expect(page.getByText("Static")).toBeHidden();
});

test("keeps keys from its host, and edits across a remount", async ({ page, host }) => {
  await show(
    page,
    host,
    `<main><sum-step example="one-cohort"></sum-step></main>
     <script>addEventListener("keydown", (event) => event.preventDefault())</script>`,
  );
  await cell(page, "Estimate of v1, Cohort 1").focus();
  await page.keyboard.type("0.7");
  await expectValue(page, logDensity({ b: [0.7, 0.1] }));
  await page.locator("main").evaluate((main) => (main.innerHTML = '<sum-step example="one-cohort"></sum-step>'));
  await expectValue(page, logDensity({ b: [0.7, 0.1] }));
});

test("read-only shows the inputs but takes no change", async ({ page, host }) => {
  await show(page, host, `<sum-step example="one-cohort" readonly theme="dark"></sum-step>`);
  await expect(cell(page, "Estimate of v1, Cohort 1")).not.toBeEditable();
  await expect(button(page, "Add a cohort")).toBeHidden();
  await expect(answer(page)).toHaveCSS("color-scheme", "dark");
});

test("presenting folds the inputs away and leaves the sliders live", async ({ page, host }) => {
  await show(page, host, `<sum-step example="one-cohort"></sum-step>`);
  await button(page, "Present").click();
  await expect(page.locator(".inputs").getByRole("textbox")).toHaveCount(0);
  await page.getByRole("slider", { name: "Slide r of v1 with v2" }).press("ArrowRight");
  await expectValue(page, logDensity({ r: 0.51 }));
});
