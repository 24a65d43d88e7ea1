import { html } from "lit";

function closeMenus(keep?: EventTarget[]): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>(".menu[open]")) menu.open = !!keep?.includes(menu);
}

/** A menu closes when anything outside it is clicked or focused. */
export function watchMenus(): void {
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, (event) => closeMenus(event.composedPath()));
}

export function menu(title: string, items: unknown, kind = ""): unknown {
  function close(event: Event): void {
    (event.target as Element).closest("details")?.querySelector("summary")?.focus();
    closeMenus();
  }
  return html`<details class="menu" @keydown=${(event: KeyboardEvent) => event.key === "Escape" && close(event)}>
    <summary class="quiet">${title}</summary>
    <div class="menu-list ${kind}" @click=${close}>${items}</div>
  </details>`;
}
