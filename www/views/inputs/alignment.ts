// How the cohorts' variants were matched.
import { html, nothing } from "lit";
import type { Report } from "../../generated/types.ts";
import type { Editor } from "./editor.ts";
import { fold, plural } from "./fields.ts";

const shownRows = 200;
const shownAliases = 8;

type Rows = NonNullable<Report["alignment"]>;

function alignmentTable(rows: Rows, cohorts: string[]): unknown {
  const has = ({ cells }: Rows[number], wanted: string): boolean => cells.some(({ status }) => status === wanted);
  const counts = ["turned", "complemented", "dropped", "absent"].flatMap((status) => {
    const count = rows.filter((row) => has(row, status)).length;
    return count ? `${count} ${status}` : [];
  });
  const listed = rows.length > 30 ? rows.filter(({ cells }) => cells.some(({ status }) => status !== "matched")) : rows;
  const shown = listed.slice(0, shownRows);
  const row = ({ variant, cells }: Rows[number]): unknown =>
    html`<tr>
      <th scope="row">${variant}</th>
      ${cells.map(({ status, detail }) => html`<td class=${status}>${status} <span class="hint">${detail}</span></td>`)}
    </tr>`;
  return fold(
    "Alignment",
    counts.join(" · "),
    html`<div class="listing" tabindex="0" role="group" aria-label="Alignment of the variants">
        <table>
          <tr>
            ${["Variant", ...cohorts].map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
          ${shown.map(row)}
        </table>
      </div>
      ${
        shown.length < rows.length
          ? html`<p class="hint">
              ${plural(rows.length - listed.length, "variant")} matched as written.
              ${listed.length > shownRows ? `The first ${shownRows} of the other ${listed.length} are shown.` : ""}
            </p>`
          : nothing
      }`,
  );
}

function aliasOffers({ session }: Editor, { aliases, cohorts }: Report): unknown {
  if (!aliases.length) return nothing;
  function match(chosen: Report["aliases"]): void {
    for (const index of new Set(chosen.map(({ cohort }) => cohort))) {
      const names = chosen.filter(({ cohort }) => cohort === index).map(({ name, sameAs }) => [name, sameAs]);
      session.command({
        kind: "cohort",
        index,
        change: { rename: Object.fromEntries(names) as Record<string, string> },
      });
    }
  }
  return html`<div class="callout stack">
    <strong>The same position and alleles, under another name</strong>
    ${aliases.slice(0, shownAliases).map(
      (alias) =>
        html`<div class="toolbar">
          <span>${alias.name} in ${cohorts[alias.cohort]} looks like ${alias.sameAs}.</span>
          <button class="small" aria-label="Match ${alias.name}" @click=${() => match([alias])}>Match</button>
        </div>`,
    )}
    ${aliases.length > 1 ? html`<div><button @click=${() => match(aliases)}>Match all ${aliases.length}</button></div>` : nothing}
  </div>`;
}

export function alignment(editor: Editor): unknown {
  const { report } = editor.session;
  if (!report) return nothing;
  return html`${aliasOffers(editor, report)}
  ${report.alignment ? alignmentTable(report.alignment, report.cohorts) : nothing}`;
}
