// Answers the calls of `engine.ts`, in order.

import { listen } from "#host";
import { load } from "../engine/load.ts";
import { type Services, services } from "./services.ts";

const loaded = load(new URL("portcullis.wasm", location.href));
listen((text) => postMessage({ news: JSON.parse(text) }));

self.onmessage = async ({
  data: { id, name, args },
}: MessageEvent<{ id: number; name: keyof Services; args: unknown[] }>) => {
  try {
    await loaded;
    postMessage({ id, result: await Reflect.apply(services[name], undefined, args) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
};
