import { defineConfig } from "@playwright/test";
import { findChromium, quietChromium } from "./scripts/lib/browsers.mjs";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.mjs",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    launchOptions: { executablePath: findChromium(), args: quietChromium },
    screenshot: "only-on-failure",
  },
});
