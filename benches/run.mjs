// npm run bench [-- GROUP... --sizes 10,200 --large 1000,2000,5000 --only SKAT --seconds 1 --no-build]
import { parseArgs } from "node:util";
import { buildCore, buildOutputs } from "../scripts/lib/project.mjs";
import { setUpPackages } from "../scripts/lib/setup.mjs";
import { Failure, main } from "../scripts/lib/shell.mjs";

const groups = ["skat", "webr", "reading", "sharing", "embed", "page", "analyses", "growth"];
const options = {
  sizes: { type: "string", default: "2,10,50,200,1000" },
  large: { type: "string", default: "1000,2000" },
  only: { type: "string", multiple: true },
  seconds: { type: "string", default: "0.4" },
  "no-build": { type: "boolean" },
};

function readSizes(values, option) {
  const sizes = values[option].split(",").map(Number);
  if (sizes.every((size) => Number.isInteger(size) && size >= 2 && size <= 5000)) return sizes;
  throw new Failure(`--${option} takes numbers of variants from 2 to 5000, such as 10,200.`);
}

await main(async () => {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { work } = await import("./lib/work.mjs");
  for (const [kind, given, known] of [
    ["group", positionals, groups],
    ["work", values.only ?? [], Object.keys(work)],
  ]) {
    const unknown = given.find((name) => !known.includes(name));
    if (unknown) throw new Failure(`There is no ${kind} "${unknown}". Choose from: ${known.join("; ")}.`);
  }
  const settings = {
    sizes: readSizes(values, "sizes"),
    large: readSizes(values, "large"),
    seconds: Number(values.seconds),
    isChosen: (name) => values.only?.includes(name) ?? true,
  };
  if (!(settings.seconds >= 0)) throw new Failure("--seconds takes the time to spend on each figure, such as 0.4.");

  if (!values["no-build"]) {
    setUpPackages();
    await buildCore({});
    await buildOutputs();
  }
  await (await import("../dist/index.js")).init();
  for (const name of positionals.length > 0 ? positionals : groups) {
    await (await import(`./groups/${name}.mjs`)).default(settings);
  }
});
