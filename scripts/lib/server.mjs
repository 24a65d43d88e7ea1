// A static file server on the loopback address, for `npm start` and the browser tests.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";

const mediaTypes = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".md": "text/plain; charset=utf-8",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves `folder`, and `files` (content by name) ahead of it, under the path `base`, with `headers` on each response.
 * Port 0 takes any free port. Resolves to `{ url, close }`.
 */
export async function serve({ folder, files = {}, base = "/", headers = {}, port = 0 }) {
  async function find(url) {
    const path = decodeURIComponent(new URL(url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    if (!path.startsWith(base)) return undefined;
    const name = path.slice(base.length);
    if (Object.hasOwn(files, name)) return { name, body: files[name] };
    if (!folder || !join(folder, name).startsWith(join(folder, sep))) return undefined;
    return { name, body: await readFile(join(folder, name)) };
  }

  const server = createServer(async (request, response) => {
    const found = await find(request.url).catch(() => undefined);
    if (!found) return response.writeHead(404).end("Not found");
    const isNamedByContent = /^assets\/sumstep-/.test(found.name);
    response.writeHead(200, {
      "Content-Type": mediaTypes[extname(found.name)] ?? "application/octet-stream",
      "Cache-Control": isNamedByContent ? "max-age=31536000, immutable" : "no-cache",
      ...headers,
    });
    response.end(found.body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
