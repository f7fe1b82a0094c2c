// portcullis.js: UCI by `postMessage` in a Web Worker, and on standard input under Node.

import { listen, pausing, wake } from "#host";
import { type InitInput, Uci } from "#wasm";
import { load } from "./load.ts";

const MODULE = "portcullis.wasm";

/** Returns a function that takes lines, or `undefined` for the end of the input. */
async function start(source: InitInput, print: (line: string) => void, exit: () => void) {
  await load(source);
  listen(print);
  const uci = new Uci();
  const executor = uci.executor();
  let isOpen = true;
  let work = Promise.resolve();
  return (lines: string | undefined): void => {
    if (!isOpen) return;
    if (lines === undefined) uci.close();
    isOpen = lines !== undefined && uci.receive(lines);
    wake();
    work = work.then(() => pausing(() => executor.work()));
    if (!isOpen) work = work.then(exit);
  };
}

async function serveNode(): Promise<void> {
  const [{ readFile }, { createInterface }] = await Promise.all([import("node:fs/promises"), import("node:readline")]);
  process.stdout.on("error", () => process.exit(0));
  const print = (line: string) => process.stdout.write(`${line}\n`);
  const send = await start(await readFile(`${__dirname}/${MODULE}`), print, () => process.stdin.destroy());
  createInterface(process.stdin).on("line", send).on("close", send);
}

function serveWorker(): void {
  const engine = start(new URL(MODULE, location.href), (line) => postMessage(line), close);
  self.onmessage = ({ data }) => engine.then((send) => send(String(data)));
  self.onunhandledrejection = ({ reason }) => reportError(reason);
}

if ("importScripts" in globalThis) serveWorker();
else void serveNode();
