// The page's examples, for scripts and tests.
import { bundleModule } from "./bundle.mjs";

/** The built-in problems by id. */
export async function loadExamples() {
  const { code } = await bundleModule("www/examples/index.ts");
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).examples;
}
