// Where an element's problem comes from, and the copy of its work that outlives a remount.
import { SumstepError } from "../engine/error.ts";
import { split } from "../engine/bulk.ts";
import { exampleWorkspace } from "../workspace/commands.ts";
import { parseProblem } from "../workspace/load.ts";
import type { Workspace } from "../workspace/model.ts";

// Material for MkDocs, on instant navigation, runs every script of the new page again, without its type.
const childScript = (element: Element): Element | null =>
  element.querySelector(':scope > script:is([type="application/json"], :not([type], [src]))');

const childProblem = (element: Element): string | undefined => childScript(element)?.textContent ?? undefined;

/** Takes the problem out of the page until the code that inserted it has finished, so that it is not run as a script. */
export function shieldProblem(element: Element): void {
  const script = childScript(element);
  if (!script) return;
  script.remove();
  queueMicrotask(() => element.prepend(script));
}

async function fetchProblem(src: string): Promise<string> {
  const response = await fetch(src).catch(() => undefined);
  if (response?.ok) return response.text();
  const why = response ? `HTTP ${response.status}` : "it is out of reach, or on a site that does not allow it";
  throw new SumstepError(`The problem at ${src} did not load (${why}). Check the src attribute.`);
}

/** The workspace that an element's markup asks for. */
export async function readSource(element: Element): Promise<Workspace> {
  const src = element.getAttribute("src");
  const json = src ? await fetchProblem(src) : childProblem(element);
  if (json !== undefined) return { ...parseProblem(json), isExample: true };
  return exampleWorkspace(element.getAttribute("example") ?? "one-cohort");
}

/** Names an element by its page, its place and its source, so that a rewritten page starts afresh. */
export function keyOf(element: Element): string {
  const place = element.id || [...document.querySelectorAll("sum-step")].indexOf(element as never);
  const source = [element.getAttribute("example"), element.getAttribute("src"), childProblem(element)];
  return `sumstep:${JSON.stringify([location.pathname, place, ...source])}`;
}

const rememberedLimit = 100_000;

/** A host may forbid storage or have filled it. The element then simply starts from its source next time. */
export function remember(key: string, workspace: Workspace): void {
  try {
    sessionStorage.removeItem(key);
    if ([...split(workspace).payloads.values()].some(({ length }) => length > rememberedLimit)) return;
    const encode = (_: string, value: unknown): unknown =>
      value instanceof Float64Array ? { float64: Array.from(value) } : value;
    sessionStorage.setItem(key, JSON.stringify(workspace, encode));
  } catch {
    return;
  }
}

export function recall(key: string): Workspace | undefined {
  try {
    const decode = (_: string, value: { float64?: number[] } | null): unknown =>
      value?.float64 ? Float64Array.from(value.float64) : value;
    const workspace = JSON.parse(sessionStorage.getItem(key) ?? "null", decode) as Workspace | null;
    return workspace?.version === 1 ? workspace : undefined;
  } catch {
    return undefined;
  }
}
