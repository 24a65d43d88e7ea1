// How the cohorts' variants were matched.
import { html, nothing } from "lit";
import type { Session } from "../../element/session.ts";
import { release, run, superseded } from "../../engine/client.ts";
import type { Report } from "../../generated/types.ts";
import { toProblem } from "../../workspace/derive.ts";
import type { Cohort } from "../../workspace/model.ts";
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

function match(session: Session, aliases: Report["aliases"]): void {
  const renamed = (cohort: Cohort, index: number): Cohort => {
    const names = aliases.flatMap((alias) => (alias.cohort === index ? [[alias.name, alias.sameAs]] : []));
    return names.length
      ? { ...cohort, rename: { ...cohort.rename, ...(Object.fromEntries(names) as object) } }
      : cohort;
  };
  session.edit((workspace) => ({ ...workspace, cohorts: workspace.cohorts.map(renamed) }));
}

/** With no name in common there is no report. A regional test takes every cohort's variants, so it has one. */
async function matchAll(session: Session): Promise<void> {
  const owner = `${session.owner} aliases`;
  await session.attempt(async () => {
    const { cohorts } = toProblem(session.workspace);
    const problem = { version: 1, analysis: "regionalTests", cohorts, tests: ["acat"] };
    const json = await run(owner, "report", { problem, view: {} });
    if (json === superseded) return;
    const { aliases } = JSON.parse(json) as Report;
    if (aliases.length) match(session, aliases);
    else session.tell({ message: "No two variants have the same position and alleles.", isError: true });
  });
  release(owner);
}

export function aliasOffers({ session }: Editor): unknown {
  const { fault } = session.solver;
  if (fault?.field === "cohorts" && fault.message.includes("in common")) {
    return html`<div><button @click=${() => matchAll(session)}>Match them by position and alleles</button></div>`;
  }
  if (fault || !session.report?.aliases.length) return nothing;
  const { aliases, cohorts } = session.report;
  return html`<div class="callout stack">
    <strong>The same position and alleles, under another name</strong>
    ${aliases.slice(0, shownAliases).map(
      (alias) =>
        html`<div class="toolbar">
          <span>${alias.name} in ${cohorts[alias.cohort]} looks like ${alias.sameAs}.</span>
          <button class="small" aria-label="Match ${alias.name}" @click=${() => match(session, [alias])}>Match</button>
        </div>`,
    )}
    ${aliases.length > 1 ? html`<div><button @click=${() => match(session, aliases)}>Match all ${aliases.length}</button></div>` : nothing}
  </div>`;
}

export function alignment({ session: { report } }: Editor): unknown {
  return report?.alignment ? alignmentTable(report.alignment, report.cohorts) : nothing;
}
