// Run by `build.js`: the game that a first visit shows, with its legal moves.

import { load } from "../engine/load.ts";
import { services } from "./services.ts";
import type { Setup } from "./types.ts";

export async function firstSession(module: BufferSource, setup: Setup) {
  await load(module);
  // The date would be that of the build.
  return { setup, standing: { ...services.begin(setup), pgn: "", details: [] } };
}
