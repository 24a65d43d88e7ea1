// The settings of the regional tests and of the analyses of effects.
import { html, nothing } from "lit";
import { handSize } from "../../workspace/cells.ts";
import { isRecord, isText, merged, type Settings } from "../../workspace/model.ts";
import type { Editor } from "./editor.ts";
import { block, checkbox, chips, faultMessage, field, fold, type Options, select } from "./fields.ts";
import { textField } from "./text.ts";

const group = (editor: Editor, name: string): Settings =>
  isRecord(editor.settings[name]) ? editor.settings[name] : {};

/** A path is a key of the problem, or a key within one. */
function valueAt(editor: Editor, path: string): unknown {
  const [name, key] = path.split(".");
  return key ? group(editor, name)[key] : editor.settings[name];
}

function setAt(editor: Editor, path: string, value: unknown): void {
  const [name, key] = path.split(".");
  editor.set({ [name]: key ? merged(group(editor, name), { [key]: value }) : value }, path);
}

/** A row of fields, each as its path, its label and its default. */
function settings(editor: Editor, ...rows: [string, string, string][]): unknown {
  const faults = rows.map(([path]) => editor.takeFault(path));
  const fields = rows.map(([path, label, placeholder], index) => {
    const onInput = (text: string): void => setAt(editor, path, text);
    return field({ label, placeholder, value: valueAt(editor, path), fault: faults[index], onInput });
  });
  return html`<div class="fields">${fields}</div>
    ${faultMessage(faults.find(Boolean))}`;
}

/** The first option is the default. */
function choice(editor: Editor, path: string, label: string, options: Options): unknown {
  return select(label, options, valueAt(editor, path) ?? options[0][0], (value) => setAt(editor, path, value));
}

export const testNames = {
  burden: "Burden",
  skat: "SKAT",
  skatO: "SKAT-O",
  mlr: "MLR",
  pca: "PCA",
  flm: "FLM",
  acat: "ACAT",
  acatO: "ACAT-O",
  minP: "minP",
  simpleM: "simpleM",
  vt: "VT",
  custom: "My own C",
  metaUsat: "metaUSAT",
};
type Test = keyof typeof testNames;

/** Until tests are named, those ticked are the ones that the data support. */
export function testChoice(editor: Editor, omitted: Test[]): unknown {
  const offered = (Object.keys(testNames) as Test[]).filter((test) => !omitted.includes(test));
  const result = editor.session.report?.result;
  const named = editor.settings.tests as string[] | undefined;
  const chosen = offered.filter((test) => (named ? named.includes(test) : isRecord(result) && result[test]));
  const toggle = (test: Test, isOn: boolean): void => {
    const tests = offered.filter((other) => (other === test ? isOn : chosen.includes(other)));
    editor.set({ tests: tests.length ? tests : undefined });
  };
  return fold(
    "Tests",
    chosen.map((test) => testNames[test]).join(", "),
    html`<div class="choices brief" role="group" aria-label="Tests">
        ${offered.map((test) => checkbox(testNames[test], chosen.includes(test), (isOn) => toggle(test, isOn)))}
      </div>
      ${faultMessage(editor.takeFault("tests"))}`,
  );
}

function weights(editor: Editor): unknown {
  const { beta, threshold, values } = group(editor, "weights");
  const shape = Array.isArray(beta) ? (beta as unknown[]) : undefined;
  const shapeField = (label: string, index: number): unknown =>
    field({
      label,
      value: shape?.[index],
      onInput: (text) => setAt(editor, "weights.beta", Object.assign([1, 25], shape, { [index]: text })),
    });
  const state = [
    shape && `Beta(${shape.join(", ")})`,
    threshold && `MAF below ${String(threshold)}`,
    values && "my own",
  ];
  return fold(
    "Weights",
    state.filter(Boolean).join(" × ") || "equal",
    html`${checkbox("Favour rare variants, by a Beta density at the MAF", shape !== undefined, (isOn) => setAt(editor, "weights.beta", isOn ? [1, 25] : undefined))}
    ${shape ? html`<div class="fields">${shapeField("Beta shape a", 0)} ${shapeField("Beta shape b", 1)}</div>` : nothing}
    ${settings(editor, ["weights.threshold", "Keep only MAF below", "no limit"], ["weights.values", "My own weights", "one for each variant"])}
    ${faultMessage(editor.takeFault("weights"))}`,
  );
}

function ownTransform(editor: Editor): unknown {
  const given = valueAt(editor, "custom.transform");
  if (given === undefined && !(editor.settings.tests as string[] | undefined)?.includes("custom")) return nothing;
  const rows = Array.isArray(given) ? given.map((row) => [row].flat().join(" ")).join("\n") : "";
  const write = (text: unknown): void => setAt(editor, "custom.transform", text);
  const effects: Options = [
    ["fixed", "Fixed"],
    ["random", "Random"],
  ];
  return html`${textField("My own C, with a row for each variant", isText(given) ? given : rows, editor.takeFault("custom"), write)}
  ${choice(editor, "custom.effects", "Its effects", effects)}`;
}

function adjustment(editor: Editor): unknown {
  return checkbox(
    "Turn Wald statistics into score statistics where n is known",
    editor.settings.adjust !== false,
    (isOn) => editor.set({ adjust: isOn ? undefined : false }),
  );
}

const adjustmentState = (editor: Editor): string => (editor.settings.adjust === false ? "unadjusted" : "");

export function regionalOptions(editor: Editor): unknown {
  const bases: Options = [
    ["fourier", "Fourier"],
    ["bspline", "B-spline"],
  ];
  const order: [string, string, string][] =
    valueAt(editor, "flm.basis") === "bspline" ? [["flm.order", "Spline order", "4"]] : [];
  const changed = (["pca", "flm", "skatO"] as const).filter((test) => Object.values(group(editor, test)).some(Boolean));
  return html`<div>
      ${testChoice(editor, ["metaUsat"])} ${weights(editor)}
      ${fold(
        "Settings",
        [...changed.map((test) => testNames[test]), adjustmentState(editor)].filter(Boolean).join(", "),
        html`${settings(editor, ["pca.variance", "Share of variance that PCA keeps", "0.85"])}
        ${choice(editor, "flm.basis", "FLM’s basis", bases)}
        ${settings(editor, ["flm.size", "Basis functions", "25"], ...order)}
        ${settings(editor, ["skatO.rho", "SKAT-O’s values of ρ", "0 0.01 0.04 0.09 0.16 0.25 0.5 1"])}
        ${adjustment(editor)}`,
      )}
    </div>
    ${ownTransform(editor)}`;
}

/** Chooses variants by name. With none chosen the key is left out, which for `free` means all. */
export function variantChoice(editor: Editor, key: "given" | "free", title: string): unknown {
  const variants = editor.session.report?.variants ?? [];
  const chosen = (editor.settings[key] ?? []) as string[];
  if (!variants.length && !chosen.length) return nothing;
  const toggle = (name: string): void => {
    const names = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    editor.set({ [key]: names.length ? names : undefined });
  };
  function add(event: Event): void {
    const input = event.target as HTMLInputElement;
    const names = input.value.split(/[\s,]+/).filter(Boolean);
    if (names.length) editor.set({ [key]: [...new Set([...chosen, ...names])] });
    input.value = "";
  }
  const isFew = variants.length <= handSize;
  const few = (): unknown =>
    html`<div class="toolbar" role="group" aria-label=${title}>
      ${[...new Set([...variants, ...chosen])].map(
        (name) =>
          html`<button class="chip" aria-pressed=${chosen.includes(name)} @click=${() => toggle(name)}>
            ${name}
          </button>`,
      )}
    </div>`;
  const many = (): unknown =>
    html`<input aria-label=${title} placeholder="Type a variant’s name, then Enter" autocomplete="off" @change=${add} />
      ${chips("Chosen", chosen, toggle)}`;
  const none = key === "free" ? "None is chosen, so all may." : "None is chosen, so all are fitted jointly.";
  return block(
    title,
    html`${isFew ? few() : many()} ${chosen.length ? nothing : html`<p class="hint">${none}</p>`}
    ${faultMessage(editor.takeFault(key))}`,
  );
}

export const effectOptions = (editor: Editor): unknown => fold("Settings", adjustmentState(editor), adjustment(editor));

export function stepwiseOptions(editor: Editor): unknown {
  return block(
    "Selection",
    settings(editor, ["threshold", "Add while p is below", "5e-8"], ["collinearity", "Pass over r² above", "0.9"]),
  );
}

export function lassoOptions(editor: Editor): unknown {
  return block("Penalty", settings(editor, ["lambda", "λ", "empty for the whole path"]));
}
