// What the board asks of Rust, and of the app around it. The page of `annotate --html` has none of it.

import type { LiveLines, Verdict } from "#types";
import type { call } from "../engine/call.ts";

export type Sound = "move" | "capture" | "check" | "good" | "bad" | "won" | "ended" | "hurry";

export interface Assistant {
  /** Calls on the page's own thread, which answer at once. */
  rules(): Promise<typeof call>;
  /** The coach's verdict on the last of some moves. */
  judge(fen: string, moves: string[]): Promise<Verdict>;
  /** Searches the position after some moves, in place of any other. */
  watch(fen: string, moves: string[], hear: (lines: LiveLines) => void): void;
  stopWatching(): void;
  sound(sound: Sound): void;
}
