// A pasted table: what was understood of it, and the ways to correct that.
import { html, nothing } from "lit";
import { release, run, superseded } from "../../engine/client.ts";
import type { Description, Role } from "../../generated/types.ts";
import { changeCohort } from "../../workspace/cohorts.ts";
import { isSame } from "../../workspace/derive.ts";
import { merged, type TableOptions, type Text } from "../../workspace/model.ts";
import { define, Part } from "../results/part.ts";
import type { Editor } from "./editor.ts";
import { checkbox, faultMessage, field, fold, link, optionList, plural, valueOf } from "./fields.ts";
import { cohortField } from "./places.ts";
import { textField } from "./text.ts";

const roleNames: Record<Role, string> = {
  ignored: "not used",
  variant: "name",
  chromosome: "chromosome",
  position: "position",
  effectAllele: "effect allele",
  otherAllele: "other allele",
  alleles: "effect/other",
  frequency: "frequency",
  minorFrequency: "MAF",
  estimate: "estimate",
  oddsRatio: "odds ratio",
  hazardRatio: "hazard ratio",
  se: "SE",
  z: "z or t",
  chiSquare: "χ²",
  p: "p",
  minusLog10P: "−log₁₀ p",
  lower: "95% lower",
  upper: "95% upper",
  interval: "95% interval",
  n: "n",
  cases: "cases",
  controls: "controls",
  test: "model term",
  failure: "failure code",
};

/** These may be spread over several columns; any other role passes from one column to another. */
const repeatableRoles = ["ignored", "variant", "otherAllele"];

let viewCount = 0;

export class TableReading extends Part {
  static override properties = {
    text: { attribute: false },
    options: { attribute: false },
    found: { state: true },
  };

  declare text: Text;
  declare options?: TableOptions;
  declare change: (options: TableOptions) => void;
  declare private found?: Description;

  private readonly owner = `table-${viewCount++}`;
  private asked?: unknown;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    release(this.owner);
  }

  protected override willUpdate(): void {
    const input = { text: this.text, options: { roles: this.options?.roles ?? [] } };
    if (isSame(input, this.asked)) return;
    this.asked = input;
    run(this.owner, "call", { name: "describe", input }).then(
      (found) => found !== superseded && (this.found = found as Description),
      // The report says what is wrong with it.
      () => (this.found = undefined),
    );
  }

  private assign(column: number, role: string): void {
    // The description of the last choice may not have arrived yet.
    const roles = (this.options?.roles ?? this.found?.columns.map((found) => found.role))?.map((old, at) => {
      if (at === column) return role;
      return old === role && !repeatableRoles.includes(role) ? "ignored" : old;
    });
    this.change({ roles });
  }

  private alleles({ columns }: Description): unknown {
    const [effect, other, both] = ["effectAllele", "otherAllele", "alleles"].map((wanted) =>
      columns.filter(({ role }) => role === wanted).map(({ name }) => name),
    );
    if (!effect.length && !both.length) return html`<p class="hint">No column gives the effect allele.</p>`;
    const isSwapped = this.options?.swapAlleles === true;
    const source = effect.length
      ? (isSwapped ? other : effect).join(" or ")
      : `the ${isSwapped ? "second" : "first"} in ${both[0]}`;
    const swap = (isOn: boolean): void => this.change({ swapAlleles: isOn || undefined });
    return html`<div class="toolbar understood">
      <span>The effect allele is <strong>${source}</strong>.</span>
      ${other.length || both.length || isSwapped ? checkbox("Swap alleles", isSwapped, swap) : nothing}
    </div>`;
  }

  protected override render(): unknown {
    if (!this.found?.columns.length) return nothing;
    const { format, columns, rows, rowCount } = this.found;
    const line = ({ name, role }: Description["columns"][number], column: number): unknown =>
      html`<tr class=${role === "ignored" ? "absent" : nothing}>
        <th scope="row">${name || column + 1}</th>
        <td>
          <select
            aria-label="Role of ${name || column + 1}"
            @change=${(event: Event) => this.assign(column, valueOf(event))}
          >
            ${optionList(Object.entries(roleNames), this.options?.roles?.[column] ?? role)}
          </select>
        </td>
        ${rows.map((cells) => html`<td>${cells[column]}</td>`)}
      </tr>`;
    return html`<div class="stack">
      <details class="fold" open>
        <summary>Read as <strong>${format}</strong>, ${plural(rowCount, "row")}</summary>
        <div class="listing">
          <table aria-label="The table’s columns">
            <tr>
              <th scope="col">Column</th>
              <th scope="col">Role</th>
              ${rows.map((_, row) => html`<th scope="col">Row ${row + 1}</th>`)}
            </tr>
            ${columns.slice(0, 100).map(line)}
          </table>
        </div>
      </details>
      ${this.alleles(this.found)}
    </div>`;
  }
}

define("sum-step-reading", TableReading);

export function tableEditor(editor: Editor, index: number, text: Text): unknown {
  const { workspace, session } = editor;
  const options = workspace.cohorts[index].tableOptions;
  const path = `${cohortField(workspace, index)}.table`;
  const change = (next: TableOptions, key?: string): void =>
    session.edit(
      changeCohort(index, ({ tableOptions = {} }) => ({ tableOptions: merged(tableOptions, next) })),
      key,
    );
  const optionFault = editor.takeFault(`${path}Options`);
  const write = (table: Text): void => session.edit(changeCohort(index, { table }), path);

  return html`<sum-step-reading .text=${text} .options=${options} .change=${change}></sum-step-reading> ${fold(
      "Pasted text and region",
      options?.region ?? "",
      html`${textField("Table", text, editor.takeFault(path), write)}
      ${field({
        label: "Keep only this region",
        value: options?.region,
        placeholder: "19:45,000,000-45,500,000",
        onInput: (region) => change({ region }, `${path} region`),
      })}
      ${faultMessage(optionFault)}
      ${options?.roles ? html`<div>${link("Take the roles from the header again", () => change({ roles: undefined }))}</div>` : nothing}`,
    )}`;
}
