import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../scripts/lib/server.mjs";
import { root } from "../../scripts/lib/shell.mjs";

test("the server of `npm start` gives out the site and nothing above it", async (context) => {
  const { url, close } = await serve({ folder: join(root, "dist", "site") });
  context.after(close);
  const page = await fetch(url);
  assert.equal(page.headers.get("content-type"), "text/html");
  assert.match(await page.text(), /<title>Sumstep/);
  for (const path of ["missing.js", "..%2Findex.js", "%"]) assert.equal((await fetch(url + path)).status, 404, path);
});
