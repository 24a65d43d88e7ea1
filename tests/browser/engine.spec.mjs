/* global plumbing */
import { pathToFileURL } from "node:url";
import { write } from "../../scripts/lib/incremental.mjs";
import { plumbingFiles, test } from "./plumbing/fixture.mjs";
import { expect } from "./support.mjs";

const run = (page, job, input) =>
  page.evaluate(([job, input]) => plumbing.outcome(plumbing.run("a", job, input)), [job, input]);

test.describe("the queue", () => {
  test("runs only each owner's newest request", async ({ page }) => {
    const outcomes = await page.evaluate(() =>
      Promise.all(["a1", "b1", "a2", "a3"].map((text) => plumbing.outcome(plumbing.run(text[0], "echo", text)))),
    );
    expect(outcomes).toEqual(["superseded", "b1", "superseded", "a3"]);
    expect((await run(page, "report")).log.sort()).toEqual(["a3", "b1"]);
  });

  test("reports a job's stages in order", async ({ page }) => {
    const events = await page.evaluate(async () => {
      const events = [];
      events.push(await plumbing.run("a", "spin", 10, (stage) => events.push(stage)));
      return events;
    });
    expect(events).toEqual(["spinning", "spun", "finished"]);
  });

  test("keeps the worker when a superseded job is short", async ({ page }) => {
    const before = await run(page, "report");
    const [first, after] = await page.evaluate(() =>
      Promise.all([plumbing.run("a", "spin", 20), plumbing.run("a", "report")].map(plumbing.outcome)),
    );
    expect(first).toBe("superseded");
    expect(after.identity).toBe(before.identity);
  });

  test("replaces the worker when a superseded job is long, and resends the others' data", async ({ page }) => {
    const before = await run(page, "report");
    const outcomes = await page.evaluate(async () => {
      const input = { values: plumbing.bulk(Float64Array.of(1, 2, 4)) };
      await plumbing.run("b", "total", input);
      const requests = [
        plumbing.run("a", "spin", 3_600_000),
        plumbing.run("b", "total", input),
        plumbing.run("a", "echo", "newest"),
      ];
      return Promise.all(requests.map(plumbing.outcome));
    });
    expect(outcomes).toEqual(["superseded", { total: 7, isSameCopy: false }, "newest"]);
    expect((await run(page, "report")).identity).not.toBe(before.identity);
  });

  test("lets a long job finish when only another owner is waiting", async ({ page }) => {
    const outcomes = await page.evaluate(() =>
      Promise.all([plumbing.run("a", "spin", 1300), plumbing.run("b", "echo", "next")]),
    );
    expect(outcomes).toEqual(["finished", "next"]);
  });

  test("posts a large value once, and frees it on release", async ({ page }) => {
    const copies = await page.evaluate(async () => {
      const input = { values: plumbing.bulk(new Float64Array(1000)) };
      const isSameCopy = async () => (await plumbing.run("b", "total", input)).isSameCopy;
      const before = [await isSameCopy(), await isSameCopy()];
      plumbing.release("b");
      return [...before, await isSameCopy()];
    });
    expect(copies).toEqual([false, true, false]);
    expect((await run(page, "report")).log).toEqual(["forgot b"]);
  });
});

test.describe("a failure", () => {
  test("arrives with its place, and the next job works", async ({ page }) => {
    const fault = { field: "cohorts[1].se", message: "It must be positive.", cell: [2, 0] };
    expect(await run(page, "refuse", fault)).toEqual({ name: "SumstepError", ...fault });
    expect(await run(page, "echo", 1)).toBe(1);
  });

  test("that exhausts the wasm's memory leaves the next job a fresh one", async ({ page }) => {
    expect((await run(page, "leakGigabytes", 5)).message).toContain("the input was too large");
    expect(await run(page, "leakGigabytes", 1)).toBe("allocated");
  });
});

test.describe("the engine runs", () => {
  const policy = (text) => ({ "Content-Security-Policy": text });
  const strict = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const place = async (page) => (await run(page, "report")).place;

  test("from the script's own URL under a strict policy", async ({ page, host }) => {
    await page.goto(await host({ files: await plumbingFiles(), headers: policy(strict) }));
    expect(await place(page)).toBe("http:");
  });

  test("from a blob when the script is on another origin", async ({ page, host }) => {
    const cdn = await host({ files: await plumbingFiles() });
    await page.goto(await host({ files: await plumbingFiles(cdn) }));
    expect(await place(page)).toBe("blob:");
  });

  test("from a blob when its own URL is refused", async ({ page, host }) => {
    await page.goto(await host({ files: await plumbingFiles(), headers: policy("worker-src blob:") }));
    expect(await place(page)).toBe("blob:");
  });

  test("from a blob in a local file", async ({ page }, { outputDir }) => {
    for (const [name, content] of Object.entries(await plumbingFiles())) write(`${outputDir}/${name}`, content);
    await page.goto(pathToFileURL(`${outputDir}/index.html`).href);
    expect(await place(page)).toBe("blob:");
  });

  test("on the main thread when no worker is allowed, and recovers there too", async ({ page, host }) => {
    await page.goto(await host({ files: await plumbingFiles(), headers: policy(`${strict}; worker-src 'none'`) }));
    expect(await place(page)).toBe("main thread");
    expect((await run(page, "leakGigabytes", 5)).name).toBe("SumstepError");
    expect(await run(page, "leakGigabytes", 1)).toBe("allocated");
  });

  test("nowhere when wasm is forbidden, and says what to allow", async ({ page, host }) => {
    await page.goto(await host({ files: await plumbingFiles(), headers: policy("script-src 'self'") }));
    expect((await run(page, "echo", 1)).message).toContain("must allow 'wasm-unsafe-eval'");
  });
});
