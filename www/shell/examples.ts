// The ways to pick an example.
import { html } from "lit";
import { examples } from "../examples/index.ts";
import { analysisTitles } from "../views/inputs/heading.ts";
import { type Analysis, settingsOf, type Workspace } from "../workspace/model.ts";

type Open = (id: string) => void;

const tabOf = (analysis: Analysis): string => analysisTitles[analysis][0];
const idsUnder = (tab: string): string[] => Object.keys(examples).filter((id) => tabOf(examples[id].analysis) === tab);

/** Those of the open analysis, each one click away. */
export function exampleLinks(workspace: Workspace, open: Open): unknown {
  const link = (id: string): unknown => {
    const { title } = examples[id];
    return html`<button class="link" aria-current=${title === settingsOf(workspace).title} @click=${() => open(id)}>
      ${title}
    </button>`;
  };
  return html`<div slot="examples" class="examples" role="group" aria-label="Examples of this analysis">
    <span class="hint">Examples</span>${idsUnder(tabOf(workspace.analysis)).map(link)}
  </div>`;
}

export function exampleGallery(open: Open): unknown {
  return [...new Set(Object.values(analysisTitles).map(([tab]) => tab))].map(
    (tab) =>
      html`<div role="group" aria-label=${tab}>
        <span class="eyebrow">${tab}</span>
        ${idsUnder(tab).map((id) => html`<button @click=${() => open(id)}>${examples[id].title}</button>`)}
      </div>`,
  );
}
