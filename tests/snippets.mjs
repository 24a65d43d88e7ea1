// The fenced code in the README and the docs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/lib/shell.mjs";

export const readPage = (page) => readFileSync(join(root, page), "utf8");

/** The blocks of a Markdown page that are in one of `languages`. */
export function snippetsOf(page, ...languages) {
  return [...readPage(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)]
    .filter(([, language]) => languages.includes(language))
    .map(([, , code]) => code);
}

/** A page's JavaScript and TypeScript, as the one module that a reader would make of them. */
export const programOf = (page) => snippetsOf(page, "js", "ts").join("\n");
