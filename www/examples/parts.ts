// What the examples are made of.
import { filled } from "../workspace/cells.ts";
import type { Analysis, Cohort, Problem, Settings } from "../workspace/model.ts";

export function example(analysis: Analysis, title: string, description: string, input: Settings): Problem {
  return { version: 1, analysis, title, description, ...input };
}

/** A cohort whose LD is its own, so that the plain formulas apply. */
export const own = (cohort: Cohort): Cohort => ({ ...cohort, ldN: "own" });

/** LD that falls by the factor `r` from each variant to the next, to four decimals. */
export const decaying = (size: number, r: number): number[][] =>
  filled(size, (row) => filled(size, (column) => Number((r ** Math.abs(row - column)).toFixed(4))));

/** The slight and irregular LD of rare variants. */
export const slight = (size: number): number[][] =>
  filled(size, (row) =>
    filled(size, (column) => (row === column ? 1 : ((((row + 2) * (column + 2) * 7) % 13) - 4) / 100)),
  );

/** The same LD with one variant's other allele counted. Many variants with no negative r would look like r². */
export const turned = (ld: number[][], variant: number): number[][] =>
  ld.map((cells, row) => cells.map((r, column) => ((row === variant) === (column === variant) ? r : 0 - r)));

export const pair = (r: number): number[][] => decaying(2, r);

/** One number for each digit of `text`. */
export const digits = (text: string): number[] => Array.from(text, Number);
