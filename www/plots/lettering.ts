// Measuring text, and placing labels so that they do not collide.

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The type that a plot is lettered in. Margins and marks are sized by it, so they grow on a projector. */
export interface Lettering {
  size: number;
  family: string;
}

let context: CanvasRenderingContext2D | undefined;

export function textWidth(text: string, { size, family }: Lettering): number {
  context ??= document.createElement("canvas").getContext("2d")!;
  context.font = `${size}px ${family}`;
  return context.measureText(text).width;
}

/** `text`, cut short with an ellipsis if it is wider than `room`. */
export function shorten(text: string, room: number, lettering: Lettering): string {
  const width = textWidth(text, lettering);
  if (width <= room + 0.5) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(1, Math.floor((letters.length * room) / width) - 2)).join("")}…`;
}

function overlaps(a: Box, b: Box): boolean {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}

export interface Label {
  text: string;
  x: number;
  y: number;
  /** Whether it names a mark at (x, y), and so must stand beside that place and not on it. */
  beside: boolean;
}

/** Where to try a label, as directions from its place, best first. */
const directions = [
  [0, 0],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * Gives each label the first free box near its place, inside `frame`, and off the `curves` if it can.
 * A label with no free box is left out.
 */
export function placeLabels<T extends Label>(
  labels: T[],
  obstacles: Box[],
  curves: Box[],
  frame: Box,
  lettering: Lettering,
): (T & { box: Box })[] {
  const taken = [...obstacles];
  const [height, gap] = [lettering.size * 1.15, lettering.size * 0.7];
  return labels.flatMap((label) => {
    const width = textWidth(label.text, lettering);
    const boxes = directions.slice(label.beside ? 1 : 0).map(([right, down]) => {
      const left = label.x - width / 2 + right * (width / 2 + gap);
      const top = label.y - height / 2 + down * (height / 2 + gap);
      return {
        left: Math.max(frame.left + 2, Math.min(left, frame.left + frame.width - width - 2)),
        top: Math.max(frame.top - gap, Math.min(top, frame.top + frame.height - height)),
        width,
        height,
      };
    });
    const avoids = (others: Box[]) => (box: Box) => !others.some((other) => overlaps(box, other));
    const free = boxes.filter(avoids(taken));
    const box = (label.beside && free.find(avoids(curves))) || free[0];
    if (!box) return [];
    taken.push(box);
    return [{ ...label, box }];
  });
}
