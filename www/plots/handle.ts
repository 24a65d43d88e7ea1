// The point of a panel that can be dragged, or moved with the arrow keys.
import { nothing, type ReactiveControllerHost, svg } from "lit";
import type { Axis, Handle, Panel } from "../generated/types.ts";
import type { Frame } from "./layout.ts";
import { clamp, numberLabel, roundStep, snap } from "./scale.ts";

/** Where a handle has been put. `final` is false while the pointer still holds it. */
export interface Move {
  handle: Handle;
  final: boolean;
}

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** About a pixel, as a power of ten, so that dragged values are short. */
function fineStep(axis: Axis): number {
  return 10 ** Math.floor(Math.log10(roundStep(axis, 150)));
}

function settle(value: number, axis: Axis): number {
  return snap(clamp(value, axis.min, axis.max), fineStep(axis));
}

export class Dragging {
  /** The panels as they were when the drag began: their axes hold still until it ends. */
  held?: Panel[];
  /** The latest place, shown ahead of the report that will confirm it. */
  private ahead?: { panel: number; handle: Handle };

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly onMove: (move: Move) => void,
  ) {}

  /** A new figure has arrived. */
  confirm(): void {
    if (!this.held) this.ahead = undefined;
  }

  private handleOf(frames: Frame[], index: number): Handle | undefined {
    return this.ahead?.panel === index ? this.ahead.handle : frames[index].panel.handle;
  }

  private move(frames: Frame[], index: number, x: number, y: number, final: boolean): void {
    const { panel } = frames[index];
    const from = this.handleOf(frames, index)!;
    const handle = {
      ...from,
      x: x === from.x ? x : settle(x, panel.x),
      y: from.yIndex === undefined || y === from.y ? from.y : settle(y, panel.y),
    };
    this.ahead = { panel: index, handle };
    this.host.requestUpdate();
    if (final || handle.x !== from.x || handle.y !== from.y) this.onMove({ handle, final });
  }

  private grab(event: PointerEvent, frames: Frame[], index: number): void {
    if (event.button) return;
    const knob = event.currentTarget as SVGGElement;
    const toDrawing = knob.getScreenCTM()!.inverse();
    const dragged = new AbortController();
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toDrawing);
      this.move(frames, index, frames[index].x.invert(x), frames[index].y.invert(y), false);
    };
    const drop = (): void => {
      dragged.abort();
      this.held = undefined;
      const { x, y } = this.handleOf(frames, index)!;
      this.move(frames, index, x, y, true);
    };
    this.held = frames.map(({ panel }) => panel);
    knob.setPointerCapture(event.pointerId);
    knob.addEventListener("pointermove", follow, { signal: dragged.signal });
    knob.addEventListener("lostpointercapture", drop, { signal: dragged.signal });
  }

  private press(event: KeyboardEvent, frames: Frame[], index: number): void {
    const arrow = arrows[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { panel } = frames[index];
    const { x, y, yIndex } = this.handleOf(frames, index)!;
    const [right, up] = yIndex === undefined ? [arrow[0] + arrow[1], 0] : arrow;
    const stride = (axis: Axis): number => Math.sign(axis.max - axis.min) * roundStep(axis, event.shiftKey ? 10 : 60);
    this.move(frames, index, x + right * stride(panel.x), y + up * stride(panel.y), true);
  }

  render(frames: Frame[], index: number, em: number, canMove: boolean): unknown {
    const handle = this.handleOf(frames, index);
    if (!handle) return nothing;
    const { panel, x, y, top, height } = frames[index];
    const isFree = handle.yIndex !== undefined;
    const place = (axis: Axis, value: number): string => `${axis.label} ${numberLabel(value, fineStep(axis))}`;
    // On one axis the handle rides on a curve, whose height only the report knows.
    const up = isFree ? handle.y : (panel.handle ?? handle).y;
    const [cx, cy] = [x(clamp(handle.x, panel.x.min, panel.x.max)), y(clamp(up, panel.y.min, panel.y.max))];
    const mark = svg`${isFree ? nothing : svg`<path class="handle-rail" d="M${cx} ${top}v${height}" />`}
      <circle class="handle-knob" cx=${cx} cy=${cy} r=${0.52 * em} />`;
    if (!canMove) return mark;
    return svg`<g class="plot-handle" tabindex="0" role="slider"
      aria-label="${{ beta: "β", z: "z", lambda: "λ" }[handle.target]}: drag, or use the arrow keys"
      aria-valuemin=${panel.x.min} aria-valuemax=${panel.x.max} aria-valuenow=${handle.x}
      aria-valuetext=${place(panel.x, handle.x) + (isFree ? `, ${place(panel.y, handle.y)}` : "")}
      @pointerdown=${(event: PointerEvent) => this.grab(event, frames, index)}
      @keydown=${(event: KeyboardEvent) => this.press(event, frames, index)}>
      <circle class="handle-halo" cx=${cx} cy=${cy} r=${1.15 * em} /> ${mark}
    </g>`;
  }
}
