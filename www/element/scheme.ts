// Whether the host page is light or dark. Many leave `color-scheme` unset or stale, but none gets its text colour wrong.
import { html, type TemplateResult } from "lit";

/** Marks the probe with the scheme that suits the inherited text colour. frame.css passes that on to its siblings. */
export function readScheme(root: ParentNode): void {
  const probe = root.querySelector<HTMLElement>(".scheme");
  const lightness = probe && /^lab\(([\d.]+)/.exec(getComputedStyle(probe).backgroundColor)?.[1];
  if (lightness) probe.dataset.scheme = Number(lightness) > 55 ? "dark" : "light";
}

/** A transition is the only event that an inherited colour gives, whatever the host did to change it. */
export function schemeProbe(root: ParentNode): TemplateResult {
  return html`<i class="scheme" @transitionend=${() => readScheme(root)}></i>`;
}
