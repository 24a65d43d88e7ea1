import { svg, type TemplateResult } from "lit";
import type { Figure } from "../generated/types.ts";
import { circle, markClass } from "./layers.ts";
import { type Lettering, shorten, textWidth } from "./lettering.ts";

const kinds = { point: "points", ring: "rings", line: "line", dashed: "line", area: "area" } as const;

/** The legend, in centred lines from the top of the figure. It is part of the SVG, so an exported picture has it. */
export function legend(
  entries: Figure["legend"],
  width: number,
  lettering: Lettering,
): { drawing: TemplateResult[]; height: number } {
  const em = lettering.size;
  const lineWidths = [0];
  const placed = entries.map((entry) => {
    const label = shorten(entry.label, width - 3.4 * em, lettering);
    const room = textWidth(label, lettering) + 3.2 * em;
    if (lineWidths.at(-1)! + room > width) lineWidths.push(0);
    const line = lineWidths.length - 1;
    lineWidths[line] += room;
    return { ...entry, label, line, offset: lineWidths[line] - room };
  });
  const drawing = placed.map(({ label, colour, mark, line, offset }) => {
    const [x, y] = [(width - lineWidths[line]) / 2 + offset + 0.5 * em, (0.8 + 1.6 * line) * em];
    const kind = kinds[mark];
    const outline =
      kind === "line"
        ? `M${x} ${y}h${1.4 * em}`
        : kind === "area"
          ? `M${x + 0.2 * em} ${y - 0.45 * em}h${1.2 * em}v${0.9 * em}h${-1.2 * em}z`
          : circle(x + em, y, 0.37 * em);
    return svg`<path class="${markClass({ kind, colour, dashed: mark === "dashed" })} swatch" d=${outline} />
      <text x=${x + 1.8 * em} y=${y} dy="0.35em">${label}</text>`;
  });
  return { drawing, height: entries.length ? (1.6 * lineWidths.length + 0.4) * em : 0 };
}
