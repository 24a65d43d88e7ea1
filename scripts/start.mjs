// npm start [-- --port N] [--quick | --web]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildCore, buildOptions, buildOutputs } from "./lib/project.mjs";
import { serve } from "./lib/server.mjs";
import { setUpPackages } from "./lib/setup.mjs";
import { Failure, main, root, say } from "./lib/shell.mjs";

// A browser keeps saved work by port, so the port is the same each time if it can be.
const usualPort = 4173;

await main(async () => {
  const { values } = parseArgs({ options: { ...buildOptions, port: { type: "string", default: process.env.PORT } } });
  setUpPackages();
  await buildCore(values);
  await buildOutputs();

  const folder = join(root, "dist", "site");
  const { url } = await serve({ folder, port: Number(values.port ?? usualPort) }).catch((error) => {
    if (values.port) throw new Failure(`Cannot serve on port ${values.port} (${error.code}). Choose another.`);
    say(`Port ${usualPort} is taken, so another is used.`);
    return serve({ folder });
  });
  console.log(`\nSumstep is at ${url} (Ctrl+C stops it)`);
});
