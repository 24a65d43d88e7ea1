// The way into Rust: values cross as JSON, and large ones as attachments that are copied once.
import { attachNumbers, attachText, call as callRust, detach, readMatrix } from "#wasm";
import type { MatrixLabels } from "../generated/types.ts";
import { SumstepError } from "./error.ts";

/** Below these sizes JSON is the quicker way across. */
const fewNumbers = 8;
const shortText = 1 << 16;
/** Pasted data is attached sooner. Titles and names cannot be attached at all. */
const shortData = 256;
const dataKeys: unknown[] = ["text", "ld", "table"];
/** The core's own limits, checked here so that nothing past them is copied. */
const mostNumbers = 60_000_000;
const mostCharacters = 256 << 20;
const deepest = 32;

const isNumber = (value: unknown): value is number => typeof value === "number";

function refuse(path: (string | number)[], message: string): never {
  const field = path.map((key) => (isNumber(key) ? `[${key}]` : `.${key}`)).join("");
  throw new SumstepError({ field: field.replace(/^\.(problem\.)?/, ""), message });
}

/** The JSON of `input`, whose large parts are attached to the next call. */
export function encode(input: unknown): string {
  const path: (string | number)[] = [];
  let [numbers, characters] = [0, 0];

  function attach(count: number, columns: number, values: () => Float64Array): object {
    // The statistics beside the LD may take a little more than the limit on LD itself.
    if ((numbers += count) > 1.1 * mostNumbers) {
      refuse(path, "The input passes the limit of 60 million LD entries in all. Use fewer variants or cohorts.");
    }
    return { $attached: attachNumbers(values(), columns) };
  }

  function outlineList(list: unknown[]): unknown {
    if (list.length > fewNumbers && list.every(isNumber)) return attach(list.length, 0, () => new Float64Array(list));
    const width = Array.isArray(list[0]) ? list[0].length : 0;
    const isRow = (row: unknown): row is number[] => Array.isArray(row) && row.length === width && row.every(isNumber);
    if (list.length * width <= fewNumbers || !list.every(isRow)) return Array.from(list, within);
    return attach(list.length * width, width, () => {
      const flat = new Float64Array(list.length * width);
      list.forEach((row, j) => flat.set(row, j * width));
      return flat;
    });
  }

  function within(value: unknown, key: string | number): unknown {
    if (path.push(key) > deepest) refuse(path.slice(0, 3), "The input contains itself. Give plain data.");
    const outlined = outline(value);
    path.pop();
    return outlined;
  }

  function outline(value: unknown): unknown {
    // JSON would turn these into null, which means "left out".
    if (isNumber(value)) return Number.isFinite(value) ? value : String(value);
    if (typeof value === "bigint") return Number(value);
    if (typeof value === "string") {
      const isShort = value.length < (dataKeys.includes(path.at(-1)) ? shortData : shortText);
      if (isShort) return value.replace(/\p{Surrogate}/gu, "\ufffd");
      if ((characters += value.length) > mostCharacters) {
        refuse(path, "The text passes the limit of 256 MB. Cut it down to the region that you need.");
      }
      return { $attached: attachText(new TextEncoder().encode(value)) };
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return outlineList(value);
    if (ArrayBuffer.isView(value)) {
      const list = value as Float64Array;
      return attach(list.length, 0, () => (list instanceof Float64Array ? list : Float64Array.from(list, Number)));
    }
    const fields: Record<string, unknown> = Object.create(null) as Record<string, unknown>;
    for (const [key, item] of Object.entries(value)) fields[key] = within(item, key);
    return fields;
  }

  try {
    return JSON.stringify(outline(input) ?? null);
  } catch (thrown) {
    detach();
    throw thrown;
  }
}

/** Calls the Rust function that JavaScript knows as `name`. */
export function call<Result>(name: string, input: unknown): Result {
  return JSON.parse(callRust(name, encode(input))) as Result;
}

/** A pasted matrix with its entries flat. */
export function readFlatMatrix(text: string): MatrixLabels & { values: Float64Array } {
  const [values, labels] = readMatrix(encode({ text }));
  return { values, ...(JSON.parse(labels) as MatrixLabels) };
}
