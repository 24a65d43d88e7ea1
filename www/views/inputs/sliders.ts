// Sliders for each β and r of a small problem. Their ranges come from the report.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { asNumber, cellOf, isGrid } from "../../workspace/cells.ts";
import { betaCells, setBetaEntry } from "../../workspace/cohorts.ts";
import { cohortPlace } from "../../workspace/commands.ts";
import { type Cell, type Change, cohortName } from "../../workspace/model.ts";
import type { Slider } from "../../generated/types.ts";
import type { Editor } from "./editor.ts";
import { block, valueOf } from "./fields.ts";
import { ldField } from "./places.ts";
import { nameIn, writeSquare } from "./square.ts";

interface Setting {
  key: string;
  label: string;
  caption: unknown;
  value: Cell;
  change(value: number): Change;
}

interface Control {
  caption: unknown;
  rail: unknown;
  value: Cell;
}

function slider({ session, readOnly }: Editor, { min, max, target }: Slider, setting: Setting): Control {
  const step = target === "ld" ? 0.01 : 10 ** Math.floor(Math.log10((max - min) / 60));
  const onStep = (value: number, round: (steps: number) => number): number =>
    Number((round(Number((value / step).toFixed(9))) * step).toPrecision(12));
  const [least, most, value] = [onStep(min, Math.ceil), onStep(max, Math.floor), asNumber(setting.value)];
  // Every r has the same rail, from −1 to 1, of which its slider covers the part that is possible.
  const place = (at: number): number => (target === "ld" ? (at + 1) / 2 : (at - least) / (most - least));
  const zero = Math.min(Math.max(place(0), 0), 1);
  const rail = html`<span class="rail" .style=${`--from:${place(least)};--to:${place(most)};--zero:${zero}`}>
    <input
      type="range"
      aria-label=${setting.label}
      min=${least}
      max=${most}
      step=${step}
      ?disabled=${readOnly}
      .value=${live(String(typeof value === "number" ? value : 0))}
      @input=${(event: Event) => session.edit(setting.change(Number(valueOf(event))), setting.key, true)}
    />
  </span>`;
  return { caption: setting.caption, rail, value };
}

export function betaSliders(editor: Editor): Control[] {
  const { variants = [], sliders = [] } = editor.session.report ?? {};
  const cells = betaCells(editor.workspace, variants);
  return sliders
    .filter(({ target, row }) => target === "beta" && row < cells.length)
    .map((range) =>
      slider(editor, range, {
        key: `beta ${range.row}`,
        label: `Slide β of ${variants[range.row]}`,
        caption: html`<i>β</i> ${variants[range.row]}`,
        value: cells[range.row],
        change: (value) => setBetaEntry(variants, range.row, value),
      }),
    );
}

export function ldSliders(editor: Editor, index: number): Control[] {
  const { workspace } = editor;
  const field = ldField(workspace, index);
  const ld = field.read(workspace);
  if (!isGrid(ld)) return [];
  return (editor.session.report?.sliders ?? [])
    .filter(({ target, cohort }) => target === "ld" && cohortPlace(workspace, cohort) === index)
    .map((range) => {
      const names = [range.row, range.column].map((at) => nameIn(ld, field, at));
      return slider(editor, range, {
        key: `${field.id} ${range.row} ${range.column}`,
        label: `Slide r of ${names.join(" with ")}, ${cohortName(workspace.cohorts[index], index)}`,
        caption: html`<i>r</i> ${names.join(", ")}`,
        value: cellOf(ld, range.row, range.column),
        change: (value) => writeSquare(field, range.row, range.column, [[value]]),
      });
    });
}

export function sliderList(sliders: Control[]): unknown {
  const line = ({ caption, rail, value }: Control): unknown =>
    html`<div class="slider">
      <span>${caption}</span>${rail}
      <span class="reading"
        >${typeof value === "number" ? String(Number(value.toPrecision(3))).replace("-", "−") : ""}</span
      >
    </div>`;
  return sliders.length ? html`<div class="sliders">${sliders.map(line)}</div>` : nothing;
}

/** The sliders alone, for presenting. It is undefined if there are none. */
export function sliderPanel(editor: Editor): unknown {
  const { cohorts } = editor.workspace;
  const groups: [string, Control[]][] = [
    ["True effects", betaSliders(editor)],
    ...cohorts.map((cohort, index): [string, Control[]] => [
      cohorts.length > 1 ? `LD in ${cohortName(cohort, index)}` : "LD",
      ldSliders(editor, index),
    ]),
  ];
  const shown = groups.filter(([, sliders]) => sliders.length);
  return shown.length ? shown.map(([title, sliders]) => block(title, sliderList(sliders))) : undefined;
}
