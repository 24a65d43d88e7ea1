// The table of individuals, and how it is analysed.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { takeText } from "../../element/intake.ts";
import { readBlock } from "../../element/pasted.ts";
import { filled } from "../../workspace/cells.ts";
import { openAnalysis } from "../../workspace/commands.ts";
import { peopleColumns } from "../../workspace/derive.ts";
import { peopleKeys } from "../../workspace/load.ts";
import { changeSettings, isText, type Measure } from "../../workspace/model.ts";
import { changeMeasure, changePeople, peopleCount, writePeople } from "../../workspace/people.ts";
import type { Editor } from "./editor.ts";
import { block, checkbox, faultMessage, fold, link, optionList, type Options, segmented, valueOf } from "./fields.ts";
import { grid } from "./grid.ts";
import { simulator } from "./simulator.ts";
import { textField } from "./text.ts";

const methods: Options = [
  ["summarize", "Summarize"],
  ["linear", "Linear"],
  ["logistic", "Logistic"],
];

const roles: Options = [
  ["variant", "Variant"],
  ["covariate", "Covariate"],
  ["trait", "Trait"],
  ["ignored", "Not used"],
];

function measureName(people: Measure[], index: number): string {
  const { name, role } = people[index];
  const rank = people.slice(0, index + 1).filter((other) => other.role === role).length;
  return name || { variant: `v${rank}`, covariate: `covariate ${rank}`, trait: "trait", ignored: "not used" }[role];
}

function peopleGrid(editor: Editor): unknown {
  const { session, workspace } = editor;
  const { people } = workspace;
  const columns = peopleColumns(workspace);
  const fault = editor.takeFault(...Object.keys(columns));
  const atFault = fault?.cell && columns[fault.field]?.[fault.cell[1]];
  const count = peopleCount(people);
  async function paste(row: number, column: number, text: string): Promise<void> {
    const block = await readBlock(text);
    if (row + column === 0 && block.length > 1 && block[0].length > 1) takeText(session, text);
    else session.edit(writePeople(row, column, block));
  }
  const remove = (row: number): void =>
    session.edit(
      changePeople((all) => all.map((measure) => ({ ...measure, values: measure.values.toSpliced(row, 1) }))),
    );
  const column: Measure = { name: "", role: "variant", values: filled(count, () => "") };

  return html`${grid({
      label: "Individuals",
      rows: count,
      columns: people.length,
      rowHeader: (row) => String(row + 1),
      rowName: (row) => `person ${row + 1}`,
      columnHeader: (index) => measureName(people, index),
      cell: (row, index) => ({
        value: people[index].values[row] ?? "",
        label: `${measureName(people, index)} of person ${row + 1}`,
      }),
      invalid: atFault && fault.cell && [fault.cell[0], people.indexOf(atFault)],
      readOnly: editor.readOnly,
      onInput: (row, index, text) => session.edit(writePeople(row, index, [[text]]), `people ${row} ${index}`),
      onPaste: (row, index, text) => void paste(row, index, text),
      onRemove: remove,
    })}
    ${faultMessage(fault)}
    <div class="after-grid toolbar">
      ${link("+ Person", editor.does(writePeople(count, 0, [[]])), "Add a person")}
      ${link("+ Column", editor.does(changePeople((all) => [...all, column])), "Add a column")}
    </div>`;
}

function roleChoices({ session, workspace: { people } }: Editor): unknown {
  const counts = roles.flatMap(([role]) => {
    const count = people.filter((measure) => measure.role === role).length;
    return count && role !== "ignored" ? `${count} ${role}${count > 1 ? "s" : ""}` : [];
  });
  const row = (measure: Measure, index: number): unknown =>
    html`<div class="fields">
      <input
        aria-label="Name of column ${index + 1}"
        placeholder=${measureName(people, index)}
        .value=${live(measure.name)}
        @input=${(event: Event) => session.edit(changeMeasure(index, { name: valueOf(event) }), `measure ${index}`)}
      />
      <select
        aria-label="Role of column ${index + 1}"
        @change=${(event: Event) => session.edit(changeMeasure(index, { role: valueOf(event) as Measure["role"] }))}
      >
        ${optionList(roles, measure.role)}
      </select>
    </div>`;
  // Of very many columns, those between the ends are variants.
  return fold(
    "Columns",
    counts.join(" · "),
    people.map((measure, index) =>
      index < 40 || index >= people.length - 20 || measure.role !== "variant" ? row(measure, index) : nothing,
    ),
  );
}

/** Individuals that a problem gave as text. */
function peopleTexts(editor: Editor): unknown {
  return [...peopleKeys(editor.workspace.analysis).slice(0, 2), "covariates"].map((key) => {
    const text = editor.settings[key];
    return isText(text)
      ? textField(key, text, editor.takeFault(key), (next) => editor.set({ [key]: next }, key))
      : nothing;
  });
}

export function peopleEditor(editor: Editor): unknown {
  const { session, workspace, settings } = editor;
  const isSummary = workspace.analysis === "summarize";
  const choose = (family: string): void =>
    session.edit((current) => {
      if (family === "summarize") return openAnalysis("summarize")(current);
      return changeSettings({ family })(openAnalysis("regress")(current));
    });
  const count = peopleCount(workspace.people);
  const standardize = (isOn: boolean): void => editor.set({ standardize: isOn || undefined });
  return html`${simulator(editor)}
  ${block(
    "Analysis",
    html`${segmented("Analysis of the individuals", methods, isSummary ? "summarize" : (settings.family ?? "linear"), choose)}
    ${isSummary ? checkbox("Standardize the genotypes and the trait", settings.standardize === true, standardize) : nothing}`,
  )}
  ${block(count ? `${count.toLocaleString("en")} individuals` : "Individuals", workspace.people.length ? peopleGrid(editor) : peopleTexts(editor))}
  ${workspace.people.length ? roleChoices(editor) : nothing}`;
}
