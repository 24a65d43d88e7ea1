// The HTML in the README and docs/embedding.md works as written.
import { readPage, snippetsOf } from "../snippets.mjs";
import { headline, logNormal } from "./calculator.mjs";
import { embed } from "./hosting.mjs";
import { expect, test } from "./support.mjs";

const problem = { version: 1, analysis: "likelihood", cohorts: [{ estimates: [0.5], se: [0.2] }], beta: [0.1] };
const files = { "problem.json": JSON.stringify(problem) };

for (const name of ["README.md", "docs/embedding.md"]) {
  for (const [index, snippet] of snippetsOf(name, "html").entries()) {
    test(`${name}, snippet ${index + 1}`, async ({ page, host }) => {
      await embed(page, host, snippet, { files, script: snippet.includes("sumstep.embed.js") ? "" : undefined });
      const elements = (snippet.includes("<iframe") ? page.frameLocator("iframe") : page).locator("sum-step");
      await expect(elements.first()).toBeVisible();
      for (const element of await elements.all()) {
        await element.scrollIntoViewIfNeeded();
        await expect(headline(element)).toBeVisible();
        if ((await element.getAttribute("steps")) !== "none")
          await expect(element.locator(".worked-step").first()).toBeVisible();
      }
      if (snippet.includes("<output"))
        await expect(page.locator("body > p > output")).toHaveText(logNormal(0.5, 0.1, 0.2).toFixed(2));
    });
  }
}

test("docs/embedding.md lists the examples that the element offers", async ({ page, host }) => {
  const [table] = /Values of `example`.*?\n\n/s.exec(readPage("docs/embedding.md"));
  const listed = table.match(/(?<=`)[a-z-]+(?=`)/g).slice(1);
  await embed(page, host, '<sum-step example="?"></sum-step>');
  const [, offered] = /: (.*)\.$/.exec(await page.getByRole("alert").textContent());
  expect(listed.sort()).toEqual(offered.split(", ").sort());
});
