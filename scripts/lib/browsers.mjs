// Finds the system's browsers, so that the tests download none.
import { existsSync } from "node:fs";
import { Failure, findProgram } from "./shell.mjs";

function findBrowser(title, variable, programs, paths) {
  const found = process.env[variable] || programs.map(findProgram).find(Boolean) || paths.find(existsSync);
  if (found) return found;
  throw new Failure(
    `The browser tests need ${title}. Install it (on Debian, \`apt install ${programs[0]}\`), or set ${variable} to its path.`,
  );
}

/** The path of Chromium or Chrome. */
export function findChromium() {
  return findBrowser(
    "Chromium or Chrome",
    "CHROMIUM",
    ["chromium", "chromium-browser", "google-chrome"],
    [
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
    ],
  );
}

/** The path of Firefox. */
export function findFirefox() {
  return findBrowser(
    "Firefox",
    "FIREFOX",
    ["firefox-esr", "firefox"],
    ["/Applications/Firefox.app/Contents/MacOS/firefox", "C:\\Program Files\\Mozilla Firefox\\firefox.exe"],
  );
}

/** Flags that stop Chromium from calling home. */
export const quietChromium = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];
