// Heat maps. Strength is drawn as opacity, so that the same pixels suit a light page and a dark one.
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { Heat } from "../generated/types.ts";
import type { Frame } from "./layout.ts";
import { type Box, type Lettering, textWidth } from "./lettering.ts";
import { numberLabel, snap } from "./scale.ts";

const positive = [226, 104, 32];
const negative = [44, 134, 206];

function pixels({ rows, columns, values, limit }: Heat): HTMLCanvasElement {
  const image = new ImageData(columns, rows);
  for (const [index, value] of values.entries()) {
    image.data.set(value < 0 ? negative : positive, 4 * index);
    image.data[4 * index + 3] = 200 * Math.min(1, Math.abs(value) / (limit || 1));
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return canvas;
}

/** Twice the pixels of the box, for dense screens and for exported pictures. */
const density = 2;

function paint(canvas: HTMLCanvasElement, heat: Heat, width: number, height: number, turned: boolean): void {
  [canvas.width, canvas.height] = [width * density, height * density];
  const context = canvas.getContext("2d")!;
  context.imageSmoothingEnabled = false;
  // Turning lays the diagonal along the top edge, and leaves one half of the matrix outside.
  if (turned) context.setTransform(canvas.width / 2, -canvas.height, canvas.width / 2, canvas.height, 0, 0);
  else context.scale(canvas.width, canvas.height);
  context.drawImage(pixels(heat), 0, 0, 1, 1);
}

export function heatCanvas(heat: Heat, width: number, height: number, turned = false): unknown {
  const draw = (canvas?: Element): void => canvas && paint(canvas as HTMLCanvasElement, heat, width, height, turned);
  return guard([heat.values.join(), heat.rows, width, height], () => html`<canvas class="heat" ${ref(draw)}></canvas>`);
}

function heatBox(heat: Heat, { left, top, width, height }: Box, turned = false): TemplateResult {
  return svg`<foreignObject x=${left} y=${top} width=${width} height=${height}>
    ${heatCanvas(heat, width, height, turned)}
  </foreignObject>`;
}

const ramp: Heat = { rows: 65, columns: 1, limit: 32, values: Array.from({ length: 65 }, (_, row) => 32 - row) };

/** A step that gives three digits to values up to the limit. */
function precision({ limit }: Heat): number {
  return 10 ** (Math.floor(Math.log10(limit || 1)) - 2);
}

function colourBar(heat: Heat, left: number, top: number, height: number, em: number): TemplateResult {
  const step = Number.isInteger(heat.limit) ? 1 : precision(heat) * 10;
  return svg`${heatBox(ramp, { left, top, width: 0.7 * em, height })}
    ${[1, 0, -1].map(
      (
        side,
      ) => svg`<text class="tick" x=${left + 1.1 * em} y=${top + (height * (1 - side)) / 2 + (0.35 + 0.35 * side) * em}
        >${numberLabel(side * heat.limit, step)}</text>`,
    )}`;
}

function cellValues(heat: Heat, frame: Frame, lettering: Lettering): unknown {
  const [width, height] = [frame.width / heat.columns, frame.height / heat.rows];
  const step = precision(heat);
  if (height < 1.4 * lettering.size || width < textWidth(numberLabel(-heat.limit, step), lettering) + 4) return nothing;
  return heat.values.map(
    (value, index) => svg`<text text-anchor="middle" dy="0.35em"
      x=${frame.left + ((index % heat.columns) + 0.5) * width}
      y=${frame.top + (Math.floor(index / heat.columns) + 0.5) * height}>${numberLabel(snap(value, step), step)}</text>`,
  );
}

export function heatLayer(heat: Heat, frame: Frame, lettering: Lettering): TemplateResult {
  const { left, top, width, height } = frame;
  const em = lettering.size;
  return svg`${heatBox(heat, frame)} ${cellValues(heat, frame, lettering)}
    ${colourBar(heat, left + width + em, top, Math.min(height, 11 * em), em)}`;
}

/** The correlations of a few variants, written in the triangle's cells. */
function pairValues({ values, columns }: Heat, { left, top, width, height }: Box, em: number): unknown {
  if (height / columns < 1.2 * em || width / columns < 4.5 * em) return nothing;
  return values.map((value, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    return row < column && snap(value, 0.01)
      ? svg`<text text-anchor="middle" dy="0.35em" x=${left + ((row + column + 1) * width) / (2 * columns)}
          y=${top + ((column - row) * height) / columns}>${numberLabel(value, 0.01)}</text>`
      : nothing;
  });
}

/** The LD hung under the x axis, each variant tied to its position. */
export function triangle({ panel, triangle: box, x }: Frame, em: number): unknown {
  const { triangle: heat, anchors = [] } = panel;
  if (!heat || !box) return nothing;
  const { left, top, width, height } = box;
  const ties = anchors.map(
    (anchor, index) =>
      `M${x(anchor)} ${top - 1.6 * em}v${0.3 * em}L${left + ((index + 0.5) * width) / anchors.length} ${top}`,
  );
  return svg`<path class="tie" d=${ties.join("")} /> ${heatBox(heat, box, true)}
    <path class="grid" d="M${left} ${top}h${width}l${-width / 2} ${height}z" /> ${pairValues(heat, box, em)}
    ${colourBar(heat, left - 2.6 * em, top + height * 0.4, height * 0.6, em)}`;
}
