import { defineConfig } from "@playwright/test";
import { findChromium, quietChromium } from "./scripts/lib/browsers.mjs";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.mjs",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // A browser can stall on a busy machine. A test that needed its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    launchOptions: { executablePath: findChromium(), args: quietChromium },
    screenshot: "only-on-failure",
  },
});
