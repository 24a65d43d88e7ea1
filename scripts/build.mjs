// npm run build [-- --quick | --web]
import { parseArgs } from "node:util";
import { buildCore, buildOptions, buildOutputs } from "./lib/project.mjs";
import { setUpPackages } from "./lib/setup.mjs";
import { main } from "./lib/shell.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { ...buildOptions, prepare: { type: "boolean" } } });
  setUpPackages({ install: !values.prepare });
  await buildCore(values);
  await buildOutputs();
});
