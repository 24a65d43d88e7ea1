// Reading a matrix against numpy.loadtxt, which runs natively.
import { readMatrix } from "../../dist/index.js";
import { locus, matrixText, printers } from "../lib/inputs.mjs";
import { startNumpy } from "../lib/peers.mjs";
import { gain, table } from "../lib/table.mjs";
import { expectClose, local, race } from "../lib/timing.mjs";

export default async function reading({ sizes, seconds }) {
  const numpy = startNumpy();
  if (!numpy) return;
  const row = table("Reading a matrix: times as fast (Sumstep's ms / numpy.loadtxt's)", ["Text"], sizes);
  try {
    for (const [format, print] of Object.entries(printers)) {
      await row([format], async (size) => {
        const text = matrixText(locus({ size })[0].ld, print);
        const ours = local(
          () => readMatrix(text),
          ({ values }) => values.at(-1),
        );
        const compare = (a, b) => expectClose(`${format}, ${size} variants`, a, b, 0);
        return gain(await race([ours, await numpy.side("loadtxt", text)], { seconds, compare }), 2);
      });
    }
  } finally {
    numpy.stop();
  }
}
