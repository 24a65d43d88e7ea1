// Sumstep against itself: what the six regional tests share, and the cost of more cohorts and of other input.
import * as sumstep from "../../dist/index.js";
import { describe, locus, matrixText, rowsOf } from "../lib/inputs.mjs";
import { cost, table } from "../lib/table.mjs";
import { local, race } from "../lib/timing.mjs";
import { shapesFor, work } from "../lib/work.mjs";

function side(name, cohorts) {
  const [method, input] = work[name](cohorts);
  return local(() => sumstep[method](input));
}

export default async function sharing({ sizes, seconds }) {
  const row = table("Sumstep against itself: times as long (ms / ms)", ["Work", "Against"], sizes);
  const compare = async (sides, most) => cost(await race(sides, { seconds }), most);
  for (const shape of shapesFor("SKAT")) {
    await row([`six regional tests, ${describe(shape)}`, "SKAT"], (size) => {
      const cohorts = locus({ size, ...shape });
      return compare([side("six regional tests", cohorts), side("SKAT", cohorts)], shape.singular ? Infinity : 2);
    });
  }
  for (const name of ["likelihood", "fit"]) {
    await row([`${name}, 8 cohorts`, "2 cohorts"], (size) =>
      compare([8, 2].map((cohorts) => side(name, locus({ size, cohorts })))),
    );
  }
  for (const [form, convert] of Object.entries({ "nested arrays": rowsOf, text: matrixText })) {
    await row([`likelihood, LD as ${form}`, "Float64Array"], (size) => {
      const [cohort] = locus({ size });
      return compare([convert(cohort.ld), cohort.ld].map((ld) => side("likelihood", [{ ...cohort, ld }])));
    });
  }
}
