// Draws people with known effects, to see whether an analysis finds them.
import { html } from "lit";
import { call } from "../../element/call.ts";
import type { Session } from "../../element/session.ts";
import type { Simulation } from "../../generated/types.ts";
import { asNumber, filled } from "../../workspace/cells.ts";
import { type Measure, settingsOf } from "../../workspace/model.ts";
import { setPeople } from "../../workspace/people.ts";
import type { Editor } from "./editor.ts";
import { field, fold } from "./fields.ts";

/** Each setting's label and default. */
const settings = {
  n: ["People", "500"],
  variants: ["Variants", "5"],
  ld: ["LD, 0 to 1", "0.8"],
  causal: ["Causal variants", "v2"],
  effects: ["Their effects per allele", "0.4"],
  groups: ["Ancestry groups", "1"],
  shift: ["Trait gap between groups", "1"],
  noise: ["SD of the noise", "1"],
  seed: ["Seed", "1"],
} as const;
type Setting = keyof typeof settings;

const layout: Setting[][] = [
  ["n", "variants", "ld"],
  ["causal", "effects"],
  ["groups", "shift"],
  ["noise", "seed"],
];

/** More cells than this would make every later edit slow. */
const mostGenotypes = 500_000;

function simulationInput(typed: Record<string, string>, family: unknown): object {
  const words = (key: Setting): string[] => (typed[key] ?? settings[key][1]).split(/[\s;]+|,\s|,(?=v)/).filter(Boolean);
  function number(key: Setting, text = words(key).join(" ")): number {
    const value = asNumber(text);
    if (typeof value === "string") throw new Error(`${settings[key][0]}: “${text}” is not a plain number.`);
    return value;
  }
  const [causal, effects, groups] = [words("causal"), words("effects"), number("groups")];
  if (causal.length && effects.length !== 1 && effects.length !== causal.length) {
    throw new Error("Give one effect for all the causal variants, or one for each.");
  }
  if (!Number.isInteger(groups) || groups < 1 || groups > 20) throw new Error("Ask for 1 to 20 ancestry groups.");
  if (number("n") * number("variants") > mostGenotypes) {
    throw new Error("The page holds up to 500,000 simulated genotypes. Ask for fewer people or variants.");
  }
  return {
    ...Object.fromEntries((["n", "variants", "ld", "noise", "seed"] as const).map((key) => [key, number(key)])),
    causal: causal.map((variant, index) => ({ variant, effect: number("effects", effects[index] ?? effects[0]) })),
    groups: filled(groups, (group) => ({ traitShift: group * number("shift") })),
    family,
  };
}

/** Every group but the first gets a 0/1 covariate. */
function measures({ variants, genotypes, trait, group }: Simulation): Measure[] {
  const others = [...new Set(group)].slice(1);
  return [
    ...variants.map((name, j): Measure => ({ name, role: "variant", values: genotypes.map((row) => row[j]) })),
    ...others.map((index): Measure => {
      const values = group.map((own) => Number(own === index));
      return { name: `group ${index + 1}`, role: "covariate", values };
    }),
    { name: "trait", role: "trait", values: trait },
  ];
}

async function simulate(session: Session): Promise<void> {
  const { workspace } = session;
  const people = await call("simulate", simulationInput(workspace.simulation, settingsOf(workspace).family));
  session.edit(setPeople(measures(people)));
  session.tell({ message: `Simulated ${people.trait.length} people.`, canUndo: true });
}

export function simulator({ session, workspace }: Editor): unknown {
  const setting = (key: Setting): unknown =>
    field({
      label: settings[key][0],
      value: workspace.simulation[key] ?? settings[key][1],
      onInput: (text) => session.edit((old) => ({ ...old, simulation: { ...old.simulation, [key]: text } }), key),
    });
  return html`<div class="action">
    ${fold(
      "Or simulate people",
      "",
      html`${layout.map((keys) => html`<div class="fields">${keys.map(setting)}</div>`)}
        <div><button class="primary" @click=${() => session.attempt(() => simulate(session))}>Simulate</button></div>`,
    )}
  </div>`;
}
