// Serves a folder on the loopback address: node serve.js FOLDER PORT

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const [folder = ".", port = "8000"] = process.argv.slice(2);
const server = createServer(async (request, response) => {
  const name = basename(request.url?.split("?")[0] ?? "") || "index.html";
  const body = await readFile(join(folder, name)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(body);
});
server.listen(Number(port), "127.0.0.1", () => console.log(`Open http://127.0.0.1:${port}/`));
