// The user's running rating, from their games without help.

import type { Rating, RatingSummary } from "#types";
import { opponent } from "./engine.ts";
import { readSetting, writeSetting } from "./storage.ts";

const SETTING = "rating";

/** There is none before the first rated game. */
export async function currentRating(): Promise<RatingSummary | null> {
  const rating = await readSetting<Rating>(SETTING);
  return rating ? opponent.call("summariseRating", rating) : null;
}

/** Counts a game that has just ended, and returns the new rating if it did count. */
export async function rate(pgn: string): Promise<RatingSummary | null> {
  const rating = await opponent.call("rateGame", (await readSetting<Rating>(SETTING)) ?? null, pgn);
  if (!rating) return null;
  await writeSetting(SETTING, rating);
  return opponent.call("summariseRating", rating);
}
