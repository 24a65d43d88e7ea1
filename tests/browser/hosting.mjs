// Pages that embed the element, as other people would write them.
import { cell, expectValue, logDensity } from "./calculator.mjs";
import { dist } from "./support.mjs";

export const example = '<sum-step example="one-cohort"></sum-step>';
export const strictPolicy = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };

export const hostPage = (body, script = '<script src="sumstep.embed.js"></script>') =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Notes</title>${script}<body>${body}`;

/** Opens a page with `body`, served beside the embed. */
export async function embed(page, host, body, { files, headers, script } = {}) {
  await page.goto(await host({ folder: dist, files: { "index.html": hostPage(body, script), ...files }, headers }));
}

/** Expects the opening example to be solved, and to be solved again after an edit. */
export async function expectLive(scope) {
  await expectValue(scope, logDensity());
  await cell(scope, "Estimate of v1, Cohort 1").fill("0.7");
  await expectValue(scope, logDensity({ b: [0.7, 0.1] }));
}
