// Bundles the scripts. `scripts/web` runs it, once the module is built.
//
//   node build.js review-page     prints the page that `annotate --html` fills in
//   node build.js site FOLDER     writes the app and the npm package beside FOLDER/portcullis.wasm

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const PIECES = "../coach/src/view/pieces.svg";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
function bundle(entry, options = {}) {
  const { outputFiles = [] } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome123", "firefox120", "safari17.5", "node20"],
    external: ["node:*"],
    // wasm-bindgen needs it only to find the module, which it is given.
    define: { "import.meta.url": "undefined", ...options.define },
    format: options.format ?? "iife",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** @param {string} path @param {Record<string, string>} parts */
function fillIn(path, parts) {
  return read(path).replace(/\{(\w+)\}/g, (whole, name) => parts[name] ?? whole);
}

/**
 * Asks the module for the types of all that crosses from Rust, and for the game that a first visit shows.
 * @param {string} folder
 */
async function writeGenerated(folder) {
  writeFileSync("engine/generated/built.mjs", bundle("engine/built.ts", { format: "esm" }));
  const { call, load, typescript } = await import(pathToFileURL("engine/generated/built.mjs").href);
  await load(readFileSync(`${folder}/portcullis.wasm`));
  writeFileSync("engine/generated/types.ts", typescript());
  writeFileSync("engine/generated/first-visit.json", JSON.stringify(call("firstVisit")));
}

/** @param {string} folder */
async function writeSite(folder) {
  await writeGenerated(folder);
  const engine = readFileSync(`${folder}/portcullis.wasm`);
  const page = {
    "index.html": fillIn("app/index.html", { pieces: read(PIECES) }),
    "icon.svg": read("app/icon.svg"),
    "icon.png": readFileSync("app/icon.png"),
    "manifest.webmanifest": read("app/manifest.webmanifest"),
    "style.css": bundle("app/style.css"),
    "main.js": bundle("app/main.ts", { define: { ENGINE_BYTES: String(engine.length) } }),
    "worker.js": bundle("app/worker.ts"),
  };
  const hash = createHash("sha256").update(JSON.stringify(page)).update(engine);
  const names = ["./", ...Object.keys(page), "portcullis.wasm"];
  const define = { BUILD: JSON.stringify(hash.digest("hex")), FILES: JSON.stringify(names) };
  const version = /^version = "(.*)"/m.exec(read("../Cargo.toml"))?.[1] ?? "";
  const files = {
    ...page,
    "offline.js": bundle("app/offline.ts", { define }),
    "portcullis.js": `#!/usr/bin/env node\n${bundle("engine/uci.ts")}`,
    "package.json": fillIn("engine/npm/package.json.in", { version }),
    "README.md": read("engine/npm/README.md"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${name}`, `${folder}/${name}`);
}

const [what, folder] = process.argv.slice(2);
if (what === "site" && folder) {
  await writeSite(folder);
} else {
  const parts = { style: bundle("board/style.css"), pieces: read(PIECES), script: bundle("review/page.ts") };
  process.stdout.write(fillIn("review/page.html", parts));
}
