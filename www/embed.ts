import { LitElement, html } from "lit";
import css from "./el.css?inline";
import { run } from "./engine/client.ts";
import { installMathFont } from "./fonts/math-font.ts";
installMathFont();
customElements.define("sum-step", class extends LitElement { override render() { return html`<!-- c --><p>β ${css} ${"</script>"}</p>`; } });
void run("a", "sum", [1, 2]).then(async (r) => { document.title = `${String(r)} ${(await import("./storage/link.ts")).encodeLink.length} ${Math.round(performance.now())}`; });
