/* global plumbing */
import { createHash } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import { test } from "./plumbing/fixture.mjs";
import { expect } from "./support.mjs";

const encode = (page, json) => page.evaluate((json) => plumbing.outcome(plumbing.encodeLink(json)), json);
const decode = (page, link) => page.evaluate((link) => plumbing.outcome(plumbing.decodeLink(link)), link);

const linkByZlib = (text) => `#p1=${deflateSync(text).toString("base64url")}`;
const noise = (bytes) => createHash("shake256", { outputLength: bytes }).update("seed").digest("base64");
const refusal = (words) => ({ name: "SumstepError", field: "link", message: expect.stringContaining(words) });
const problem = JSON.stringify({ version: 1, analysis: "likelihood", cohorts: [{ name: "Málaga β 🧬" }] });

test("a link is zlib in base64url, both ways", async ({ page }) => {
  for (const json of [problem, ...[1, 2, 3, 100, 40_000].map((bytes) => `"${noise(bytes)}"`)]) {
    const link = await encode(page, json);
    expect(link).toMatch(/^#p1=[\w-]+$/);
    expect(inflateSync(Buffer.from(link.slice(4), "base64url")).toString()).toBe(json);
    expect(await decode(page, link)).toBe(json);
    expect(await decode(page, linkByZlib(json))).toBe(json);
  }
});

test("a link that is cut or changed anywhere never gives another problem", async ({ page }) => {
  const link = linkByZlib(problem);
  const places = Array.from({ length: link.length - 4 }, (_, index) => index + 4);
  const decodeAll = (links) =>
    page.evaluate((links) => Promise.all(links.map((link) => plumbing.outcome(plumbing.decodeLink(link)))), links);

  const cut = await decodeAll(places.map((at) => link.slice(0, at)));
  expect(cut).toEqual(places.map(() => refusal("damaged")));
  // Padding bits carry nothing, so a change to them is harmless.
  const changed = await decodeAll(places.map((at) => `${link.slice(0, at)}A${link.slice(at + 1)}`));
  for (const outcome of changed) if (outcome !== problem) expect(outcome).toEqual(refusal("damaged"));
});

test("an oversized link is neither made nor opened", async ({ page }) => {
  for (const json of [noise(60_000), "0".repeat(4_000_001)]) {
    expect(await encode(page, json)).toEqual(refusal("too large for a link"));
    expect(await decode(page, linkByZlib(json))).toEqual(refusal("more than a link may"));
  }
});

test("a newer link says so, and other fragments are left alone", async ({ page }) => {
  expect(await decode(page, "#p2=abc")).toEqual(refusal("newer version"));
  for (const fragment of ["", "#", "#p1", "#page=2"]) expect(await decode(page, fragment)).toBeUndefined();
});
