// The one engine that all elements share: a queue in front of a disposable worker.
import { type Parts, split } from "./bulk.ts";
import { connect } from "./connect.ts";
import { SumstepError, toSumstepError } from "./error.ts";
import type { Jobs } from "./jobs.ts";
import type { Connection, Reply } from "./protocol.ts";

/** What `run` resolves to when its owner has made a newer request, or has been released. */
export const superseded = Symbol("superseded");

/** A superseded job may run this long, since a new worker must prepare everyone's data again. */
const graceMs = 1000;

interface Request extends Parts {
  owner: string;
  job: string;
  onProgress?: (stage: string) => void;
  resolve(result: unknown): void;
  reject(error: SumstepError): void;
}

interface Running {
  request: Request;
  since: number;
  /** Set once the request is superseded: the timer that will replace the worker. */
  deadline?: ReturnType<typeof setTimeout>;
}

let worker: Connection | undefined;
let isConnecting = false;
let running: Running | undefined;
/** By owner, in order of arrival. */
const waiting = new Map<string, Request>();
/** The ids of the payloads in each owner's latest request. */
const used = new Map<string, string[]>();
/** The ids of the payloads that the worker holds. */
const held = new Set<string>();

/** Runs a job in the worker. Each owner has one request at a time, and its newest wins. */
export function run<K extends keyof Jobs>(
  owner: string,
  job: K,
  input: Parameters<Jobs[K]>[0],
  onProgress?: (stage: string) => void,
): Promise<ReturnType<Jobs[K]> | typeof superseded> {
  return new Promise((resolve, reject) => {
    const request: Request = { ...split(input), owner, job, onProgress, resolve, reject };
    supersede(owner);
    waiting.set(owner, request);
    used.set(owner, [...request.payloads.keys()]);
    advance();
  });
}

/** Supersedes an owner's request, and frees all that the worker keeps for it. */
export function release(owner: string): void {
  supersede(owner);
  waiting.delete(owner);
  if (used.delete(owner)) worker?.postMessage({ kind: "forget", owner, drop: dropUnused() });
}

/** Starts the worker ahead of the first request. */
export function warmUp(): void {
  if (worker || isConnecting) return;
  isConnecting = true;
  connect().then(adopt, (thrown: unknown) => {
    isConnecting = false;
    for (const request of waiting.values()) request.reject(toSumstepError(thrown));
    waiting.clear();
  });
}

function adopt(connection: Connection): void {
  isConnecting = false;
  worker = connection;
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = worker.onmessageerror = () => {
    running?.request.reject(new SumstepError("The calculation stopped unexpectedly. Try fewer variants or cohorts."));
    replaceWorker();
  };
  advance();
}

function supersede(owner: string): void {
  waiting.get(owner)?.resolve(superseded);
  if (running?.request.owner !== owner) return;
  running.request.resolve(superseded);
  running.request.onProgress = undefined;
  if (worker?.terminate) running.deadline ??= setTimeout(replaceWorker, running.since + graceMs - performance.now());
}

function replaceWorker(): void {
  if (worker) {
    worker.onmessage = worker.onerror = worker.onmessageerror = null;
    worker.terminate?.();
  }
  worker = undefined;
  held.clear();
  finish();
}

function dropUnused(): string[] {
  const wanted = new Set([...used.values()].flat());
  const unused = [...held].filter((id) => !wanted.has(id));
  for (const id of unused) held.delete(id);
  return unused;
}

function advance(): void {
  const [request] = waiting.values();
  if (running || !request) return;
  if (!worker) return warmUp();

  const { owner, job, outline, payloads } = request;
  waiting.delete(owner);
  running = { request, since: performance.now() };
  const add = new Map([...payloads].filter(([id]) => !held.has(id)));
  for (const id of add.keys()) held.add(id);
  try {
    worker.postMessage({ kind: "run", owner, job, outline, add, drop: dropUnused() });
  } catch (thrown) {
    request.reject(toSumstepError(thrown));
    replaceWorker();
  }
}

function receive(reply: Reply): void {
  if (reply.kind === "progress") return running?.request.onProgress?.(reply.stage);
  if (reply.kind === "done") running?.request.resolve(reply.result);
  if (reply.kind === "failed") running?.request.reject(new SumstepError(reply.fault));
  finish();
}

function finish(): void {
  clearTimeout(running?.deadline);
  running = undefined;
  advance();
}
