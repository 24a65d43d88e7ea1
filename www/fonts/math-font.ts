import { fromBase64 } from "../engine/bytes.ts";
import dataUrl from "./sumstep-math.woff2?inline";

let isInstalled = false;

/**
 * Adds the family "Sumstep Math" to the document, once. It is made from bytes because a shadow root ignores
 * `@font-face`, and a Content Security Policy may refuse a data URL.
 */
export function installMathFont(): void {
  if (isInstalled) return;
  isInstalled = true;
  document.fonts.add(new FontFace("Sumstep Math", fromBase64(dataUrl.slice(dataUrl.indexOf(",") + 1))));
}
