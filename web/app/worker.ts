// Answers the calls of `engine.ts`, in order. Its first message is the compiled module.

import { listen, pausing } from "#host";
import { search } from "#wasm";
import { call } from "../engine/call.ts";
import { load } from "../engine/load.ts";

let loaded: Promise<void> | undefined;
let searching = Promise.resolve();

listen((text) => postMessage({ emitted: JSON.parse(text) }));

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | { id: number; name: string; args: unknown[] }>) => {
  if (!("id" in data)) {
    loaded = load(data);
    return;
  }
  const { id, name, args } = data;
  try {
    await loaded;
    postMessage({ id, result: Reflect.apply(call, undefined, [name, ...args]) });
    if (name === "analyse") searching = searching.then(() => pausing(search));
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
};
