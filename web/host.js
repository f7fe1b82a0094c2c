// The files of the built page, as a web host gives them.

import { readFile } from "node:fs/promises";
import { basename, extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** The file that an address names, if there is one. @param {string} folder */
export async function fileOf(folder, address = "") {
  const name = basename(address.split("?")[0] ?? "") || "index.html";
  const body = await readFile(join(folder, name)).catch(() => undefined);
  return body && { name, body, type: TYPES[extname(name)] ?? "text/plain" };
}
