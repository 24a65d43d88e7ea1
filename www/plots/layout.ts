// Where the panels of a figure stand, and the room that their axes need.
import type { Heat, Panel } from "../generated/types.ts";
import { type Box, type Lettering, shorten, textWidth } from "./lettering.ts";
import { clamp, scale, type Scale, type Tick, ticks } from "./scale.ts";

/** A panel with its place on the page. The box is the area inside the axes. */
export interface Frame extends Box {
  panel: Panel;
  x: Scale;
  y: Scale;
  xTicks: Tick[];
  yTicks: Tick[];
  /** Whether the labels of the x ticks are slanted, to fit. */
  slanted: boolean;
  /** The room that the axes take to the left and below. */
  margin: { left: number; bottom: number };
  /** Where the triangle of LD hangs. */
  triangle?: Box;
  bottom: number;
}

export function heatOf(panel: Panel): Heat | undefined {
  return panel.layers.find((layer) => layer.heat)?.heat;
}

/** Keeps as many ticks as leave `gap` pixels between neighbours. */
function thin(all: Tick[], place: Scale, gap: number): Tick[] {
  let last = Infinity;
  return all.filter(({ at }) => {
    const isClear = Math.abs(place(at) - last) >= gap;
    if (isClear) last = place(at);
    return isClear;
  });
}

function widest(all: Tick[], lettering: Lettering): number {
  return Math.max(0, ...all.map(({ label }) => textWidth(label, lettering)));
}

function shortened(all: Tick[], room: number, lettering: Lettering): Tick[] {
  return all.map(({ at, label }) => ({ at, label: shorten(label, room, lettering) }));
}

function frame(panel: Panel, cell: Omit<Box, "height">, lettering: Lettering): Frame {
  const em = lettering.size;
  const heat = heatOf(panel);
  const rows = heat ? 0 : (panel.y.ticks?.length ?? 0);
  const top = cell.top + (panel.title ? 2.2 : 0.8) * em;
  const tallest = panel.square
    ? Math.min(cell.width * 0.8, 28 * em)
    : clamp(cell.width * 0.48, 13 * em, (panel.triangle ? 15 : 22) * em);
  let height = rows ? clamp(rows * 3.6 * em, 9 * em, Math.max(tallest, Math.min(rows, 30) * 1.5 * em)) : tallest;

  const allYTicks = ticks(panel.y, height / ((panel.square ? 4.5 : 3.6) * em));
  const yTicks = shortened(thin(allYTicks, scale(panel.y, height, 0), 1.15 * em), cell.width * 0.36, lettering);
  // A floor under the margin keeps the panel still while a slider changes the ticks.
  const marginLeft = Math.max(widest(yTicks, lettering), 2.4 * em) + (panel.y.label ? 2.4 : 0.9) * em;
  const room = cell.width - marginLeft - (heat ? 5 : 1.2) * em;
  const width = Math.min(room, panel.square ? 28 * em : Infinity, heat ? heat.columns * 6.5 * em : Infinity);
  if (panel.square) height = width;
  const left = cell.left + marginLeft + (room - width) / 2;
  const x = scale(panel.x, left, left + width);

  const allXTicks = shortened(ticks(panel.x, width / ((panel.square ? 4.5 : 7) * em)), 10 * em, lettering);
  const labelWidth = widest(allXTicks, lettering);
  const isWhole = ({ at, label }: Tick): boolean => x(at) + textWidth(label, lettering) / 2 <= cell.left + cell.width;
  const level = thin(allXTicks.filter(isWhole), x, labelWidth + 0.5 * em);
  const slanted = !!panel.x.ticks && level.length < allXTicks.length && labelWidth > 2.5 * em;
  const marginBottom = (slanted ? labelWidth * 0.71 + 1.4 * em : 1.8 * em) + (panel.x.label ? 1.7 * em : 0);

  const below = top + height + marginBottom;
  const triangle = panel.triangle && { left, top: below + 1.6 * em, width, height: Math.min(width / 2, 11 * em) };
  return {
    panel,
    left,
    top,
    width,
    height,
    x,
    y: scale(panel.y, top + height, top),
    xTicks: slanted ? thin(allXTicks, x, 1.4 * em) : level,
    yTicks,
    slanted,
    margin: { left: marginLeft, bottom: marginBottom },
    triangle,
    bottom: triangle ? triangle.top + triangle.height : below,
  };
}

/** Sets the panels in as many columns as fit in `width`, from `top` down. */
export function layOut(panels: Panel[], width: number, top: number, lettering: Lettering): Frame[] {
  const fitting = clamp(Math.floor(width / (17 * lettering.size)), 1, 3);
  const columns = Math.ceil(panels.length / Math.ceil(panels.length / fitting));
  const frames: Frame[] = [];
  for (const [index, panel] of panels.entries()) {
    const column = index % columns;
    if (index && !column) top = Math.max(...frames.map(({ bottom }) => bottom)) + lettering.size;
    frames.push(frame(panel, { left: (column * width) / columns, top, width: width / columns }, lettering));
  }
  return frames;
}
