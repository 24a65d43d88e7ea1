// The build defines these around each bundle: see scripts/lib/bundle.mjs.

/** The WebAssembly module: a file beside the page, or bytes inside this script. */
declare const linkedWasm: { url: string } | { gzipBase64: string } | { lzmaBase64: string };

/** `start` of worker.ts with all that it imports, as one self-contained function. The npm entry has none. */
declare function linkedWorker(port: import("./protocol.ts").WorkerPort): void;
