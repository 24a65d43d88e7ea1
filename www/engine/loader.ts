import { decompress } from "lzma1";
import { type Bytes, fromBase64, transform } from "./bytes.ts";
import { SumstepError } from "./error.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the WebAssembly module, once. After a failure the next call tries again. */
export function compileWasm(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

async function load(): Promise<Uint8Array | undefined> {
  if ("url" in linkedWasm) return fetchWasm(linkedWasm.url);
  if ("lzmaBase64" in linkedWasm) return decompress(fromBase64(linkedWasm.lzmaBase64));
  return transform(fromBase64(linkedWasm.gzipBase64), new DecompressionStream("gzip"), Infinity);
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = await load();
  try {
    return await WebAssembly.compile(bytes as Bytes);
  } catch (cause) {
    throw new SumstepError(
      "The calculator cannot start, because WebAssembly with SIMD is not available here. Use a current browser; " +
        "if the site has a Content Security Policy, its script-src must allow 'wasm-unsafe-eval'.",
      { cause },
    );
  }
}

async function fetchWasm(url: string): Promise<Bytes> {
  try {
    // Streaming compilation would depend on the host's media type for .wasm.
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new SumstepError(
      `The calculator cannot start, because ${url} did not load. Check the connection and reload. ` +
        "To work without a web server, open sumstep.html.",
      { cause },
    );
  }
}
