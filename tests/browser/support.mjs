// Playwright's `test`, with servers, a record of requests, and two checks that every test gets.
import { join } from "node:path";
import { test as plainTest, expect } from "@playwright/test";
import { serve } from "../../scripts/lib/server.mjs";
import { root } from "../../scripts/lib/shell.mjs";

export { expect };

/** The folder that the build writes. */
export const dist = join(root, "dist");

export const test = plainTest.extend({
  /** The URL of each HTTP request so far, those of workers included. */
  async requests({ context }, use) {
    const urls = [];
    context.on("request", (request) => request.url().startsWith("http") && urls.push(request.url()));
    await use(urls);
  },

  /**
   * `host({ folder, files, headers })` serves under a sub-path of a new origin, and gives the URL.
   * The test fails if anything is asked of an address that it does not host.
   */
  host: [
    async ({ requests }, use) => {
      const servers = [];
      await use(async (options) => {
        const server = await serve({ base: "/courses/genetics/", ...options });
        servers.push(server);
        return server.url;
      });
      for (const server of servers) server.close();
      const isHosted = (request) =>
        request.endsWith("/favicon.ico") || servers.some(({ url }) => request.startsWith(url));
      expect(requests.filter((request) => !isHosted(request))).toEqual([]);
    },
    { auto: true },
  ],

  /** The URL of the built site. */
  async site({ host }, use) {
    await use(await host({ folder: join(dist, "site") }));
  },

  /** Uncaught errors so far. The test fails if any are left in the list. */
  pageErrors: [
    async ({ context }, use) => {
      const errors = [];
      context.on("weberror", (event) => errors.push(event.error().message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});
