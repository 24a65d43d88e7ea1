// A vector or a matrix has one control for all its entries, and a choice of the entry that it is for.
import { html, nothing, type ReactiveControllerHost } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { dropDown } from "../results/choices.ts";
import { quantities, type Quantity } from "../results/steps.ts";
import type { Row } from "../../generated/types.ts";

export class Entries {
  /** The id of the chosen entry, by the id of its row. */
  private readonly chosen = new Map<string, string>();

  constructor(private readonly host: ReactiveControllerHost) {}

  render(row: Row, control: (quantity: Quantity) => unknown): unknown {
    const all = quantities(row);
    const quantity = all.find(({ id }) => id === this.chosen.get(row.id)) ?? all[0];
    if (!quantity) return nothing;
    const options = all.map(({ id, entry = "" }) => ({ key: id, label: entry }));
    const choose = (id: string): void => {
      this.chosen.set(row.id, id);
      this.host.requestUpdate();
    };
    return html`<div class="claims ${all.length > 1 ? "under-equation" : "beside-equation"}">
      ${all.length > 1 ? dropDown("Entry", options, quantity.id, choose) : nothing}
      ${keyed(quantity.id, control(quantity))}
    </div>`;
  }
}
