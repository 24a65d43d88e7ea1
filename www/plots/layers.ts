// The marks inside a panel. A layer is one path, so that thousands of points cost little.
import { svg, type TemplateResult } from "lit";
import type { Action, Layer } from "../generated/types.ts";
import type { Frame } from "./layout.ts";
import { type Box, type Lettering, placeLabels } from "./lettering.ts";
import { clamp } from "./scale.ts";

export function circle(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

function radiusOf({ kind, x }: Layer, em: number): number {
  const radius = em * (x.length > 400 ? 0.2 : x.length > 40 ? 0.28 : 0.37);
  return kind === "rings" ? radius * 1.35 : radius;
}

function outline(layer: Layer, { x, y }: Frame, em: number): string {
  const radius = radiusOf(layer, em);
  const pieces = layer.x.map((_, index) => {
    const [fromX, fromY] = [x(layer.x[index]), y(layer.y[index])];
    const [toX, toY] = [x(layer.x2?.[index] ?? 0), y(layer.y2?.[index] ?? 0)];
    if (layer.kind === "segments") return `M${fromX} ${fromY}L${toX} ${toY}`;
    if (layer.kind === "rects") return `M${fromX} ${fromY}H${toX}V${toY}H${fromX}z`;
    if (layer.kind === "line" || layer.kind === "area") return `${index ? "L" : "M"}${fromX} ${fromY}`;
    return circle(fromX, fromY, radius);
  });
  return pieces.join("");
}

export function markClass({ kind, colour, dashed }: Pick<Layer, "kind" | "colour" | "dashed">): string {
  return `mark-${kind} colour-${colour}${dashed ? " mark-dashed" : ""}`;
}

/** A point that can be named or chosen, in pixels. */
export interface Spot {
  x: number;
  y: number;
  text?: string;
  action?: Action;
}

function spotsOf(layer: Layer, frame: Frame): Spot[] {
  const { x, y } = frame.panel;
  return layer.x.flatMap((across, index) => {
    const up = layer.y[index];
    if (across !== clamp(across, x.min, x.max) || up !== clamp(up, y.min, y.max)) return [];
    return [{ x: frame.x(across), y: frame.y(up), text: layer.labels?.[index], action: layer.actions?.[index] }];
  });
}

const isDotted = ({ kind }: Layer): boolean => kind === "points" || kind === "rings";

export function spots(frame: Frame): Spot[] {
  return frame.panel.layers.filter(isDotted).flatMap((layer) => spotsOf(layer, frame));
}

const mostLabelled = 8;

/** Error bars and stems, which a label must not cover. */
function uprights({ panel, x, y }: Frame): Box[] {
  return panel.layers
    .filter(({ kind, dashed }) => kind === "segments" && !dashed)
    .flatMap((layer) =>
      layer.x.flatMap((at, index) => {
        const [from, to] = [y(layer.y[index]), y(layer.y2![index])];
        return at === layer.x2![index]
          ? [{ left: x(at) - 1, top: Math.min(from, to), width: 2, height: Math.abs(to - from) }]
          : [];
      }),
    );
}

function labels(frame: Frame, lettering: Lettering): TemplateResult[] {
  const { layers, handle } = frame.panel;
  const wanted = layers
    .filter((layer) => layer.kind === "text" || (layer.labelled && layer.x.length <= mostLabelled))
    .flatMap((layer) =>
      spotsOf(layer, frame).flatMap(({ x, y, text }) =>
        text ? [{ x, y, text, beside: isDotted(layer), colour: layer.colour }] : [],
      ),
    );
  if (!wanted.length) return [];
  const around =
    (reach: number) =>
    ({ x, y }: Spot): Box => ({ left: x - reach, top: y - reach, width: 2 * reach, height: 2 * reach });
  const dots = [...spots(frame), ...(handle ? [{ x: frame.x(handle.x), y: frame.y(handle.y) }] : [])];
  const obstacles = [...dots.map(around(lettering.size * 0.55)), ...uprights(frame)];
  const curves = layers.flatMap((layer) => (layer.kind === "line" ? spotsOf(layer, frame).map(around(1)) : []));
  return placeLabels(wanted, obstacles, curves, frame, lettering).map(
    ({ text, colour, box }) =>
      svg`<text class="mark-text colour-${colour}" x=${box.left} y=${box.top + box.height / 2} dy="0.35em">${text}</text>`,
  );
}

export function layers(frame: Frame, lettering: Lettering): TemplateResult {
  const { left, top, width, height, panel } = frame;
  // A nested <svg> clips. Points get a little more room, so that one on the edge stays whole.
  const clipped = (layer: Layer): TemplateResult => {
    const pad = isDotted(layer) ? lettering.size * 0.6 : 0;
    const box = [left - pad, top - pad, width + 2 * pad, height + 2 * pad];
    return svg`<svg x=${box[0]} y=${box[1]} width=${box[2]} height=${box[3]} viewBox=${box.join(" ")}>
      <path class=${markClass(layer)} d=${outline(layer, frame, lettering.size)} />
    </svg>`;
  };
  const drawn = panel.layers.filter(({ kind }) => kind !== "heat" && kind !== "text");
  // Points go last, so that no line crosses them.
  return svg`${drawn.sort((a, b) => Number(isDotted(a)) - Number(isDotted(b))).map(clipped)}
    ${labels(frame, lettering)}`;
}
