import { sum } from "#wasm";
export const jobs = { sum: (x: number[], _c: {owner: string; progress(s: string): void}): number => sum(x) };
export type Jobs = typeof jobs;
export function forget(_o: string): void {}
