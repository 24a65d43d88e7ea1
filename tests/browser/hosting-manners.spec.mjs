// The element follows its host where it should, and otherwise neither disturbs the other.
import { readFileSync } from "node:fs";
import { button, cell, expectValue, logDensity, logNormal } from "./calculator.mjs";
import { embed, example, expectLive } from "./hosting.mjs";
import { expect, test } from "./support.mjs";

const frame = (page) => page.locator(".frame");

/** Every computed style of each match. */
const stylesOf = (locator) =>
  locator.evaluateAll((elements) =>
    elements
      .map((element) => getComputedStyle(element))
      .map((style) => Object.fromEntries([...style].map((name) => [name, style.getPropertyValue(name)]))),
  );

test("takes the host's font, a size smaller, whatever its root size", async ({ page, host }) => {
  await embed(page, host, `<style>html { font-size: 62.5% } body { font: 20px monospace }</style>${example}`);
  await expectValue(page, logDensity());
  await expect(frame(page)).toHaveCSS("font-size", "18px");
  for (const selector of [".heading h2", ".step-why", "input", "button", ".picture svg text"]) {
    await expect(page.locator(selector).first(), selector).toHaveCSS("font-family", "monospace");
  }
});

test.describe("dark mode", () => {
  const expectScheme = (scope, scheme) => expect(frame(scope)).toHaveCSS("color-scheme", scheme);

  test("follows the system on a page that does", async ({ page, host }) => {
    await embed(page, host, `<meta name="color-scheme" content="light dark">${example}`);
    await expectScheme(page, "light");
    await page.emulateMedia({ colorScheme: "dark" });
    await expectScheme(page, "dark");
  });

  test("follows a switch that sets only colours, against the system", async ({ page, host }) => {
    await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
    const style = "html { color-scheme: light dark } body { color: #222 } .night { color: oklch(0.8 0.02 250) }";
    await embed(page, host, `<style>${style}</style>${example}`);
    await expectScheme(page, "light");
    await page.evaluate(() => document.body.classList.add("night"));
    await expectScheme(page, "dark");

    await page.locator("sum-step").evaluate(async (element) => {
      element.hidden = true;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      document.body.classList.remove("night");
      element.hidden = false;
    });
    await expectScheme(page, "light");
  });

  test("gives way to the theme attribute, and to paper", async ({ page, host }) => {
    await embed(page, host, `<div style="color: white"><sum-step theme="light"></sum-step></div>`);
    await expectScheme(page, "light");
    await page.locator("sum-step").evaluate((element) => element.removeAttribute("theme"));
    await expectScheme(page, "dark");
    await page.emulateMedia({ media: "print" });
    await expectScheme(page, "light");
  });
});

test("the host's styles change nothing inside", async ({ page, host }) => {
  await embed(page, host, example);
  await expectValue(page, logDensity());
  const sample = page.locator(".heading h2, .inputs input, .step-why, .worked-step math, .result-tools button");
  const before = await stylesOf(sample);
  await page.addStyleTag({
    content: `* { box-sizing: content-box; color: darkred; font-style: italic; font-variant: small-caps; font-weight: 700;
        letter-spacing: 3px; line-height: 3; text-align: center; text-indent: 2em; text-shadow: 1px 1px red;
        text-transform: uppercase; white-space: pre; word-break: break-all; word-spacing: 1em }
      h2, p, input, button, math, .frame { margin: 3em !important; background: lime !important }`,
  });
  expect(await stylesOf(sample)).toEqual(before);
});

test("its styles and names reach nothing outside", async ({ page, host }) => {
  const prose =
    '<main><h2>Notes</h2><p class="callout hint"><a href="#">A</a> <math><mi>x</mi></math><button>B</button>';
  await embed(page, host, `${prose}</main>${example}`, { script: "" });
  const globals = () => page.evaluate(() => Object.keys(window).filter((name) => !/^lit|^reactiveElement/.test(name)));
  const before = [await stylesOf(page.locator("main *")), await globals()];
  await page.addScriptTag({ url: "sumstep.embed.js" });
  await expectValue(page, logDensity());
  expect([await stylesOf(page.locator("main *")), await globals()]).toEqual(before);
  expect(await page.evaluate(() => [document.activeElement.localName, scrollY, location.hash])).toEqual([
    "body",
    0,
    "",
  ]);
});

test("MathJax sets the host's formulas and leaves the element's alone", async ({ page, host }) => {
  const files = { "mathjax.js": readFileSync(new URL(import.meta.resolve("mathjax/es5/tex-mml-svg.js"))) };
  const element = "<sum-step><p><math><mi>b</mi></math></p></sum-step>";
  await embed(page, host, `<p id="own">\\(x^2\\)</p>${element}<script src="mathjax.js"></script>`, { files });
  await expectLive(page);
  const formulas = await frame(page).locator("math").count();
  await expect(page.locator("#own > mjx-container")).toBeVisible();
  await page.evaluate(() => window.MathJax.typesetPromise([document.querySelector("sum-step")]));
  await expect(page.locator("sum-step mjx-container:visible")).toHaveCount(0);
  await expect(frame(page).locator("math")).toHaveCount(formulas);
});

test("the host's shortcuts get only the keys that the element has no use for", async ({ page, host }) => {
  await embed(page, host, `${example}<script>keys = []; addEventListener("keydown", (e) => keys.push(e.key))</script>`);
  async function heard(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => window.keys.splice(0).filter((key) => key !== "Control"));
  }
  await cell(page, "Name of cohort 1").focus();
  expect(await heard("s", "/", "ArrowLeft", "Control+a")).toEqual([]);
  await page.getByRole("slider").first().focus();
  expect(await heard("ArrowRight", "PageDown")).toEqual([]);
  await button(page, "Read").focus();
  expect(await heard("Space", "Control+z", "Control+k", "PageDown")).toEqual(["k", "PageDown"]);
  await page.locator(".heading h2").click();
  expect(await heard("s", "ArrowRight")).toEqual(["s", "ArrowRight"]);
  await button(page, "Present").click();
  expect(await heard("PageDown", "ArrowRight")).toEqual([]);
});

test.describe("remounting", () => {
  test("an element that is moved keeps its edits and stays live", async ({ page, host }) => {
    await embed(page, host, `${example}<aside></aside>`);
    await expectLive(page);
    await page.locator("sum-step").evaluate((element) => document.querySelector("aside").append(element));
    await button(page, "Undo").click();
    await expectValue(page, logDensity());
  });

  test("edits outlive a reload, can still be undone, and stay with their own element", async ({ page, host }) => {
    await embed(page, host, example + example);
    const [first, second] = await page.locator("sum-step").all();
    await expectLive(first);
    await page.reload();
    await first.scrollIntoViewIfNeeded();
    await expectValue(first, logDensity({ b: [0.7, 0.1] }));
    await button(first, "Undo").click();
    await expectValue(first, logDensity());
    await second.scrollIntoViewIfNeeded();
    await expectValue(second, logDensity());
  });

  test("a child problem survives a host that runs each inserted script again", async ({ page, host }) => {
    const problem = { version: 1, analysis: "likelihood", cohorts: [{ estimates: [0.5], se: [0.2] }], beta: [0.1] };
    await embed(page, host, "<main></main>");
    await page.locator("main").evaluate((main, json) => {
      main.innerHTML = `<sum-step><script type="application/json">${json}</script></sum-step>`;
      for (const old of main.querySelectorAll("script")) {
        old.replaceWith(Object.assign(document.createElement("script"), { text: old.text }));
      }
    }, JSON.stringify(problem));
    await expectValue(page, logNormal(0.5, 0.1, 0.2), 4);
    await expect(page.locator('sum-step > script[type="application/json"]')).toHaveCount(1);
  });
});
