// Downloads the engine, says how far that is, and tries again until it has arrived.

import { button, fill, html } from "../board/dom.ts";

/** `build.js` gives it. The host's own figure may be that of the compressed file. */
declare const ENGINE_BYTES: number;

/** In milliseconds: a download that is done sooner is not mentioned, and one that is silent for longer has failed. */
const UNNOTICED = 400;
const PATIENCE = 30_000;
const LONGEST_PAUSE = 30_000;

export const downloadStatus = html("div", { class: "downloading", hidden: "" });

export async function downloadEngine(): Promise<WebAssembly.Module> {
  const timer = setTimeout(() => downloadStatus.removeAttribute("hidden"), UNNOTICED);
  let bytes = await attempt();
  for (let pause = 2000; !bytes; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    await rest(pause);
    bytes = await attempt();
  }
  clearTimeout(timer);
  downloadStatus.hidden = true;
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error("this browser cannot run the engine; it needs Chrome 123, Firefox 120 or Safari 17.5");
  });
}

async function attempt(): Promise<ArrayBuffer | undefined> {
  const bar = html("progress", { "aria-label": "The engine's download", max: ENGINE_BYTES, value: 0 });
  fill(downloadStatus, html("span", { role: "status" }, "Downloading the engine…"), bar);
  const call = new AbortController();
  let timer = setTimeout(() => call.abort(), PATIENCE);
  const counter = new TransformStream<Uint8Array>({
    transform(part, parts) {
      bar.value += part.length;
      clearTimeout(timer);
      timer = setTimeout(() => call.abort(), PATIENCE);
      parts.enqueue(part);
    },
  });
  try {
    const { ok, body } = await fetch("portcullis.wasm", { signal: call.signal });
    const bytes = ok ? await new Response(body?.pipeThrough(counter)).arrayBuffer() : undefined;
    // A network's sign-in page may answer in the host's place.
    return bytes && (bytes.byteLength === ENGINE_BYTES || WebAssembly.validate(bytes)) ? bytes : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

function rest(milliseconds: number): Promise<unknown> {
  return new Promise((resolve) => {
    const text = html("span", { role: "status" }, "The engine's download failed, and will be tried again.");
    fill(downloadStatus, text, button("Try now", resolve));
    addEventListener("online", resolve, { once: true });
    setTimeout(resolve, milliseconds);
  });
}
