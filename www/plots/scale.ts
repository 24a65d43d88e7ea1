import type { Axis } from "../generated/types.ts";

export interface Tick {
  at: number;
  label: string;
}

/** A linear map from data to pixels. */
export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

export function scale({ min, max }: Axis, from: number, to: number): Scale {
  const slope = (to - from) / (max - min || 1);
  return Object.assign((value: number) => Math.round((from + (value - min) * slope) * 100) / 100, {
    invert: (pixel: number) => min + (pixel - from) / slope,
  });
}

/** The step of 1, 2 or 5 times a power of ten that cuts the axis into about `count` parts. */
export function roundStep({ min, max }: Axis, count: number): number {
  const rough = (Math.abs(max - min) || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const ratio = rough / power;
  return power * (ratio > 7 ? 10 : ratio > 3.2 ? 5 : ratio > 1.4 ? 2 : 1);
}

/** The multiple of `step` nearest to `value`, free of binary noise such as 0.30000000000000004. */
export function snap(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(14)) || 0;
}

export function clamp(value: number, one: number, other: number): number {
  return Math.min(Math.max(value, Math.min(one, other)), Math.max(one, other));
}

/** A number with the decimals that `step` calls for, and a true minus sign. */
export function numberLabel(value: number, step: number): string {
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const text =
    value === 0
      ? "0"
      : decimals > 6 || step >= 1e10
        ? Number(value.toPrecision(6)).toExponential()
        : value.toFixed(decimals).replace(/(?<!\..*)\B(?=(\d{3})+\b)/g, ",");
  return text.replaceAll("-", "−");
}

/** The axis's own ticks, or else about `count` round ones. */
export function ticks(axis: Axis, count: number): Tick[] {
  if (axis.ticks) return axis.ticks.filter(({ at }) => at === clamp(at, axis.min, axis.max));
  const step = roundStep(axis, Math.max(count, 3.5));
  const first = Math.ceil(Math.min(axis.min, axis.max) / step - 1e-9);
  const last = Math.floor(Math.max(axis.min, axis.max) / step + 1e-9);
  return Array.from({ length: clamp(last - first + 1, 0, 40) }, (_, index) => {
    const at = snap((first + index) * step, step);
    return { at, label: numberLabel(at, step) };
  });
}
