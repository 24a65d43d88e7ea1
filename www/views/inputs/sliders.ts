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

function slider({ session, readOnly }: Editor, { min, max, target }: Slider, setting: Setting): unknown {
  const step = target === "ld" ? 0.01 : 10 ** Math.floor(Math.log10((max - min) / 60));
  const onStep = (value: number, round: (steps: number) => number): number =>
    Number((round(Number((value / step).toFixed(9))) * step).toPrecision(12));
  const value = asNumber(setting.value);
  return html`<label class="slider">
    <span>${setting.caption}</span>
    <input
      type="range"
      aria-label=${setting.label}
      min=${onStep(min, Math.ceil)}
      max=${onStep(max, Math.floor)}
      step=${step}
      ?disabled=${readOnly}
      .value=${live(String(typeof value === "number" ? value : 0))}
      @input=${(event: Event) => session.edit(setting.change(Number(valueOf(event))), setting.key, true)}
    />
    <span class="reading"
      >${typeof value === "number" ? String(Number(value.toPrecision(3))).replace("-", "−") : ""}</span
    >
  </label>`;
}

export function betaSliders(editor: Editor): unknown[] {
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

export function ldSliders(editor: Editor, index: number): unknown[] {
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

export const sliderList = (sliders: unknown[]): unknown =>
  sliders.length ? html`<div class="sliders">${sliders}</div>` : nothing;

/** The sliders alone, for presenting. It is undefined if there are none. */
export function sliderPanel(editor: Editor): unknown {
  const { cohorts } = editor.workspace;
  const groups: [string, unknown[]][] = [
    ["True effects", betaSliders(editor)],
    ...cohorts.map((cohort, index): [string, unknown[]] => [
      cohorts.length > 1 ? `LD in ${cohortName(cohort, index)}` : "LD",
      ldSliders(editor, index),
    ]),
  ];
  const shown = groups.filter(([, sliders]) => sliders.length);
  return shown.length ? shown.map(([title, sliders]) => block(title, sliderList(sliders))) : undefined;
}
