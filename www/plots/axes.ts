import { nothing, svg, type TemplateResult } from "lit";
import { type Frame, heatOf } from "./layout.ts";
import { type Lettering, shorten } from "./lettering.ts";

/** A panel's title, grid, ticks and axis labels. */
export function axes(frame: Frame, lettering: Lettering): TemplateResult {
  const { panel, left, top, width, height, x, y, xTicks, yTicks, margin } = frame;
  const em = lettering.size;
  const [floor, middle] = [top + height, left + width / 2];
  const hasHeat = !!heatOf(panel);
  const across = panel.y.ticks ? [] : yTicks.map(({ at }) => `M${left} ${y(at)}h${width}`);
  const upright = panel.square || panel.y.ticks ? xTicks.map(({ at }) => `M${x(at)} ${top}v${height}`) : [];
  const marks = xTicks.map(({ at }) => `M${x(at)} ${floor}v${0.3 * em}`);
  return svg`
    ${
      panel.title
        ? svg`<text class="panel-title" x=${left} y=${top - 0.8 * em}>${shorten(panel.title, width, lettering)}</text>`
        : nothing
    }
    <path class="grid" d=${hasHeat ? `M${left} ${top}h${width}v${height}h${-width}z` : [...across, ...upright].join("")} />
    ${hasHeat ? nothing : svg`<path class="axis" d="M${left} ${floor}h${width}${marks.join("")}" />`}
    ${yTicks.map(
      ({ at, label }) =>
        svg`<text class="tick" text-anchor="end" x=${left - 0.5 * em} y=${y(at)} dy="0.35em">${label}</text>`,
    )}
    ${xTicks.map(({ at, label }) =>
      frame.slanted
        ? svg`<text class="tick" text-anchor="end"
            transform="translate(${x(at) + 0.3 * em} ${floor + em}) rotate(-45)">${label}</text>`
        : svg`<text class="tick" text-anchor="middle" x=${x(at)} y=${floor + 1.4 * em}>${label}</text>`,
    )}
    <text text-anchor="middle" x=${middle} y=${floor + margin.bottom - 0.4 * em}
      >${shorten(panel.x.label, width + 2 * em, lettering)}</text>
    <text text-anchor="middle" transform="translate(${left - margin.left + 1.1 * em} ${top + height / 2}) rotate(${panel.y.label.length > 1 ? -90 : 0})"
      >${shorten(panel.y.label, height + 2 * em, lettering)}</text>`;
}
