// The card of one cohort.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { changeCohort, duplicateCohort, removeCohort, rowCount } from "../../workspace/cohorts.ts";
import { type Cohort, cohortName, isText, textOf } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { checkbox, chips, faultMessage, field, fold, link, type Options, select, valueOf } from "./fields.ts";
import { describeSource, ldEditor, panelSize, sourceChoice } from "./ld.ts";
import { cohortField } from "./places.ts";
import { tableEditor } from "./table.ts";
import { addVariant, columnChooser, variantEditor } from "./variants.ts";

const signs: Options = [
  ["", "Not stated"],
  ["effect", "The effect allele"],
  ["minor", "The minor allele"],
];

/** The variants that were turned, dropped or matched at the user's word. */
function corrections({ workspace, session }: Editor, index: number): unknown {
  const { turn = [], exclude = [], rename = {} } = workspace.cohorts[index];
  const change = (next: Cohort): void => session.edit(changeCohort(index, next));
  const renamed = Object.entries(rename);
  return html`${chips("Turned", turn, (_, at) => change({ turn: turn.toSpliced(at, 1) }))}
  ${chips("Dropped", exclude, (_, at) => change({ exclude: exclude.toSpliced(at, 1) }))}
  ${chips(
    "Matched",
    renamed.map((names) => names.join(" → ")),
    (_, at) => change({ rename: Object.fromEntries(renamed.toSpliced(at, 1)) }),
  )}`;
}

function moreOptions(editor: Editor, index: number): unknown {
  const { workspace, session } = editor;
  const cohort = workspace.cohorts[index];
  const path = cohortField(workspace, index);
  const change = (next: Cohort, key?: string): void => session.edit(changeCohort(index, next), key && path + key);
  const sampleSize = isText(cohort.n) ? textOf(cohort.n) : Array.isArray(cohort.n) ? undefined : cohort.n;
  const [sizeFault, shrinkFault] = ["n", "shrink"].map((key) => editor.takeFault(`${path}.${key}`));
  const state = [
    sampleSize && `n = ${String(sampleSize).slice(0, 12)}`,
    describeSource(cohort),
    cohort.shrink && "shrunk",
    cohort.ldSigns === "minor" && "signs by minor allele",
    cohort.oddsRatios && "log odds",
  ];
  return fold(
    "More",
    state.filter(Boolean).join(" · "),
    html`<div class="fields">
        ${
          Array.isArray(cohort.n)
            ? nothing
            : field({
                label: "Sample size, n",
                value: sampleSize,
                fault: sizeFault,
                onInput: (n) => change({ n }, "n"),
              })
        }
        ${field({
          label: "Shrink the LD by",
          value: cohort.shrink,
          placeholder: "0 to 1, or estimate",
          fault: shrinkFault,
          onInput: (shrink) => change({ shrink }, "shrink"),
        })}
      </div>
      ${faultMessage(sizeFault ?? shrinkFault)} ${sourceChoice(editor, index)}
      ${select("The LD’s signs count", signs, cohort.ldSigns ?? "", (ldSigns) => change({ ldSigns: ldSigns || undefined }))}
      ${checkbox("The estimates are log odds ratios", cohort.oddsRatios === true, (on) => change({ oddsRatios: on || undefined }))}
      ${
        cohort.table === undefined
          ? html`<div class="caption">Columns</div>
              ${columnChooser(editor, index)}`
          : nothing
      }`,
  );
}

export function cohortCard(editor: Editor, index: number, colour: number): unknown {
  const { workspace, session } = editor;
  const cohort = workspace.cohorts[index];
  const [name, path] = [cohortName(cohort, index), cohortField(workspace, index)];
  const canAddVariant = cohort.table === undefined && rowCount(cohort) > 0;
  const rename = (event: Event): void => session.edit(changeCohort(index, { name: valueOf(event) }), `${path}.name`);

  return html`<div class="card stack series-${colour % 6}" role="group" aria-label=${name} data-cohort=${index}>
    <div class="card-head">
      <input
        class="quiet"
        aria-label="Name of cohort ${index + 1}"
        placeholder=${cohortName({}, index)}
        autocomplete="off"
        .value=${live(cohort.name ?? "")}
        @input=${rename}
      />
      ${link("Duplicate", editor.does(duplicateCohort(index)), `Duplicate ${name}`)}
      ${workspace.cohorts.length > 1 ? link("Remove", editor.does(removeCohort(index)), `Remove ${name}`) : nothing}
    </div>
    ${cohort.table === undefined ? nothing : tableEditor(editor, index, cohort.table)} ${variantEditor(editor, index)}
    ${canAddVariant ? html`<div class="after-grid">${link("+ Variant", () => addVariant(editor, index), `Add a variant to ${name}`)}</div>` : nothing}
    ${ldEditor(editor, index)} ${panelSize(editor, index)} ${corrections(editor, index)} ${moreOptions(editor, index)}
    ${faultMessage(editor.takeFault(path))}
  </div>`;
}
