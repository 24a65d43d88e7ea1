import { sum as s, boom as b } from "#wasm";
import { compileWasm } from "./engine/loader.ts";
import { guarded, instantiate } from "./engine/instance.ts";
export { SumstepError } from "./engine/error.ts";
export async function init(): Promise<void> { await instantiate(await compileWasm()); }
export const sum = (x: number[]): number => guarded(() => s(x));
export const boom = (x: number): number => guarded(() => b(x));
