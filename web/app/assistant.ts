// Gives the boards their rules, their engine and their sounds.

import type { Assistant } from "../board/assistant.ts";
import { call } from "../engine/call.ts";
import { load } from "../engine/load.ts";
import { coach, compiled } from "./engine.ts";
import { sound } from "./sounds.ts";

let loading: Promise<void> | undefined;
let isWatching = false;

export const assistant: Assistant = {
  async rules() {
    const module = await compiled();
    loading ??= load(module);
    await loading;
    return call;
  },

  judge: (fen, moves) => coach.call("judge", fen, moves),

  watch(fen, moves, hear) {
    isWatching = true;
    coach.on("lines", hear);
    void coach.call("analyse", fen, moves);
  },

  stopWatching() {
    if (isWatching) void coach.call("stopAnalysis");
    isWatching = false;
  },

  sound,
};
