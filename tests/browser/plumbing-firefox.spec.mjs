/* global plumbing */
// Workers, traps, compression and storage differ between browsers. Playwright cannot drive the system's Firefox.
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../../scripts/lib/browsers.mjs";
import { plumbingFiles } from "./plumbing/fixture.mjs";
import { expect, test } from "./support.mjs";

test("the engine, links, files and autosave work in Firefox", async ({ host }) => {
  test.slow();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox() });
  try {
    const page = await browser.newPage();
    const cdn = await host({ files: await plumbingFiles() });
    await page.goto(await host({ files: await plumbingFiles(cdn) }));

    const outcomes = await page.evaluate(
      async (members) => {
        const { outcome, run, encodeLink, decodeLink, readTextFile } = plumbing;
        const link = await encodeLink('"β"');
        return {
          place: (await run("a", "report")).place,
          replaced: await Promise.all([run("a", "spin", 3_600_000), run("a", "echo", "newest")].map(outcome)),
          trap: (await outcome(run("a", "leakGigabytes", 5))).message,
          afterTrap: await run("a", "leakGigabytes", 1),
          link: await decodeLink(link),
          cutLink: (await outcome(decodeLink(link.slice(0, -2)))).message,
          file: await readTextFile(new File([Uint8Array.from(members)], "locus.gz")),
        };
      },
      [...gzipSync("one "), ...gzipSync("two"), ...gzipSync("")],
    );
    expect(outcomes).toEqual({
      place: "blob:",
      replaced: ["superseded", "newest"],
      trap: expect.stringContaining("too large"),
      afterTrap: "allocated",
      link: '"β"',
      cutLink: expect.stringContaining("damaged"),
      file: "one two",
    });

    const reloaded = page.waitForNavigation();
    await page.evaluate(async () => {
      await plumbing.saveWork("work", { edit: 0 });
      for (let edit = 1; edit <= 50; edit++) void plumbing.saveWork("work", { edit });
      setTimeout(() => location.reload());
    });
    await reloaded;
    expect(await page.evaluate(() => plumbing.loadWork("work"))).toEqual({ edit: 50 });
  } finally {
    await browser.close();
  }
});
