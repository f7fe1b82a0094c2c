// portcullis.js: UCI by `postMessage` in a Web Worker or a thread of Node's, and on standard input as a program.
// Under `require`, it is a function that starts such a thread.

import type { MessagePort } from "node:worker_threads";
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

function readModule(): Uint8Array<ArrayBuffer> {
  return require("node:fs").readFileSync(`${__dirname}/${MODULE}`);
}

async function serveStandardInput(): Promise<void> {
  const { createInterface } = await import("node:readline");
  process.stdout.on("error", () => process.exit(0));
  const print = (line: string) => process.stdout.write(`${line}\n`);
  const send = await start(readModule(), print, () => process.stdin.destroy());
  createInterface(process.stdin).on("line", send).on("close", send);
}

/** The port holds its messages until it has a listener. */
async function serveThread(port: MessagePort): Promise<void> {
  const print = (line: string) => port.postMessage(line);
  const send = await start(readModule(), print, () => port.close());
  port.on("message", (data) => send(String(data)));
}

function serveNode(): void {
  const { Worker, parentPort }: typeof import("node:worker_threads") = require("node:worker_threads");
  // Some of the program's own flags, such as --input-type, would stop the thread from starting.
  if (require.main !== module) Object.assign(module, { exports: () => new Worker(__filename, { execArgv: [] }) });
  else if (parentPort) void serveThread(parentPort);
  else void serveStandardInput();
}

/** The fragment of the script's address may give the module's. Pages written for Stockfish may add ",worker". */
function serveWorker(): void {
  const path = decodeURIComponent(location.hash.slice(1)).replace(/,worker$/, "");
  const engine = start(new URL(path || MODULE, location.href), (line) => postMessage(line), close);
  self.onmessage = ({ data }) => engine.then((send) => send(String(data)));
  self.onunhandledrejection = ({ reason }) => reportError(reason);
}

if ("importScripts" in globalThis) serveWorker();
else serveNode();
