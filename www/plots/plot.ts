import { html, nothing, type PropertyValues, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { define, Part } from "../views/results/part.ts";
import type { Action, Figure } from "../generated/types.ts";
import { axes } from "./axes.ts";
import { Dragging, type Move } from "./handle.ts";
import { heatLayer, triangle } from "./heat.ts";
import { layers, type Spot, spots } from "./layers.ts";
import { type Frame, heatOf, layOut } from "./layout.ts";
import { legend } from "./legend.ts";
import { type Lettering, shorten, textWidth } from "./lettering.ts";
import { clamp } from "./scale.ts";

/** Draws any `Figure`, as one SVG of the element's width. */
export class Plot extends Part {
  static override properties = {
    figure: { attribute: false },
    onMove: { attribute: false },
    onAction: { attribute: false },
    width: { state: true },
    pointed: { state: true },
  };

  declare figure: Figure;
  /** Without it, a handle is drawn but cannot be moved. */
  declare onMove?: (move: Move) => void;
  declare onAction?: (action: Action) => void;
  declare private width?: number;
  declare private pointed?: Spot;

  private lettering: Lettering = { size: 13, family: "sans-serif" };
  private frames: Frame[] = [];
  private key?: ReturnType<typeof legend>;
  private readonly dragging = new Dragging(this, (move) => this.onMove?.(move));
  private readonly resizes = new ResizeObserver(() => requestAnimationFrame(() => this.measure()));

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  private measure(): void {
    if (!this.clientWidth) return;
    const { fontSize, fontFamily } = getComputedStyle(this);
    this.lettering = { size: parseFloat(fontSize), family: fontFamily };
    this.width = this.clientWidth;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated) this.measure();
    if (changed.has("figure")) this.dragging.confirm();
    if (!this.width || (changed.size === 1 && changed.has("pointed"))) return;
    const { held } = this.dragging;
    const panels = this.figure.panels.map((panel, index) =>
      held?.[index] ? { ...panel, x: held[index].x, y: held[index].y } : panel,
    );
    this.key = legend(this.figure.legend, this.width, this.lettering);
    this.frames = layOut(panels, this.width, this.key.height, this.lettering);
    this.pointed = undefined;
  }

  private nearest(event: MouseEvent): Spot | undefined {
    const toDrawing = (event.currentTarget as SVGSVGElement).getScreenCTM()!.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing);
    let [best, reach]: [Spot | undefined, number] = [undefined, 1.3 * this.lettering.size];
    for (const spot of this.frames.flatMap(spots)) {
      const distance = Math.hypot(spot.x - x, spot.y - y);
      // Of two marks in one place, the one that can be clicked wins.
      if (spot.action ? distance <= reach : spot.text && distance < reach) [best, reach] = [spot, distance];
    }
    return best;
  }

  private point(event: PointerEvent): void {
    const spot = this.dragging.held ? undefined : this.nearest(event);
    if (spot?.x !== this.pointed?.x || spot?.y !== this.pointed?.y) this.pointed = spot;
  }

  private choose(event: MouseEvent): void {
    const action = this.nearest(event)?.action;
    if (action) this.onAction?.(action);
  }

  private tooltip(width: number): unknown {
    if (!this.pointed?.text) return nothing;
    const em = this.lettering.size;
    const { x, y } = this.pointed;
    const text = shorten(this.pointed.text, width - 2 * em, this.lettering);
    const room = textWidth(text, this.lettering) + em;
    const [left, top] = [clamp(x - room / 2, 0, width - room), y > 3 * em ? y - 2.7 * em : y + em];
    return svg`<g class="plot-tip" aria-hidden="true">
      <circle cx=${x} cy=${y} r=${0.65 * em} />
      <rect x=${left} y=${top} width=${room} height=${1.7 * em} rx="4" />
      <text x=${left + em / 2} y=${top + 1.2 * em}>${text}</text>
    </g>`;
  }

  private drawPanel(frame: Frame): unknown {
    const heat = heatOf(frame.panel);
    return svg`${heat ? heatLayer(heat, frame, this.lettering) : nothing} ${axes(frame, this.lettering)}
      ${triangle(frame, this.lettering.size)} ${layers(frame, this.lettering)}`;
  }

  protected override render(): unknown {
    const { width, frames, figure } = this;
    if (!width) return nothing;
    const height = Math.ceil(Math.max(0, ...frames.map(({ bottom }) => bottom))) + 2;
    return html`<svg
      class=${this.pointed?.action && this.onAction ? "plot can-choose" : "plot"}
      viewBox="0 0 ${width} ${height}"
      role="group"
      aria-label=${figure.title}
      @pointermove=${this.point}
      @pointerleave=${() => (this.pointed = undefined)}
      @click=${this.choose}
    >
      <g role="img" aria-label=${figure.alt}>
        ${guard([frames], () => [this.key?.drawing, frames.map((frame) => this.drawPanel(frame))])}
      </g>
      ${frames.map((_, index) => this.dragging.render(frames, index, this.lettering.size, !!this.onMove))}
      ${this.tooltip(width)}
    </svg>`;
  }
}

define("sum-step-plot", Plot);
