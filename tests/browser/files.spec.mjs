/* global plumbing */
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test } from "./plumbing/fixture.mjs";
import { expect } from "./support.mjs";

/** Reads a file that holds `bytes`, `copies` times over. */
const read = (page, bytes, copies = 1) =>
  page.evaluate(
    ([base64, copies]) => {
      const part = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      return plumbing.outcome(plumbing.readTextFile(new File(Array(copies).fill(part), "locus.gz")));
    },
    [bytes.toString("base64"), copies],
  );

const table = `SNP\tβ\n${Array.from({ length: 5000 }, (_, row) => `rs${row}\t${Math.sin(row)}\n`).join("")}`;
const refusal = (words) => ({ name: "SumstepError", field: "file", message: expect.stringContaining(words) });

test("plain and gzipped files give the same text, whatever their name", async ({ page }) => {
  expect(await read(page, Buffer.from(table))).toBe(table);
  for (const level of [0, 1, 6, 9]) expect(await read(page, gzipSync(table, { level }))).toBe(table);
});

test("a file of many gzip members is read to its end", async ({ page }) => {
  // The first cut falls inside the β, and the last member is bgzip's end-of-file block.
  const bytes = Buffer.from(table);
  const members = [bytes.subarray(0, 5), bytes.subarray(5, 65_000), bytes.subarray(65_000)].map((part) =>
    gzipSync(part),
  );
  const bgzipEnd = Buffer.from("1f8b08040000000000ff0600424302001b0003000000000000000000", "hex");
  expect(await read(page, Buffer.concat([...members, bgzipEnd]))).toBe(table);
});

test("data that look like a gzip header do not end a member", async ({ page }) => {
  const content = Buffer.from("411f8b080000000000000342", "hex");
  expect(await read(page, gzipSync(content, { level: 0 }))).toBe(content.toString());
});

test("a cut or changed gzip file is refused by name", async ({ page }) => {
  const whole = gzipSync(table);
  const changed = whole.map((byte, index) => (index === 9000 ? byte ^ 1 : byte));
  for (const bytes of [whole.subarray(0, 2), whole.subarray(0, 9000), whole.subarray(0, -1), changed]) {
    expect(await read(page, bytes)).toEqual(refusal("locus.gz is a damaged or incomplete gzip file"));
  }
});

test("a file that inflates past the limit is refused", async ({ page }) => {
  expect(await read(page, gzipSync(Buffer.alloc(2 ** 24)), 17)).toEqual(refusal("more than 256 MB"));
});

test("a download has its name and content", async ({ page }) => {
  const started = page.waitForEvent("download");
  await page.evaluate(() => plumbing.download("problem.json", new Blob(['"β"'])));
  const download = await started;
  expect(download.suggestedFilename()).toBe("problem.json");
  expect(readFileSync(await download.path(), "utf8")).toBe('"β"');
});
