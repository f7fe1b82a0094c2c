// The stored puzzles.

import { coach } from "./engine.ts";
import { read, write } from "./storage.ts";

const DECK = "deck";

/** As PGN. */
export async function readDeck(): Promise<string> {
  return (await read("puzzles", DECK)) ?? "";
}

/** If another tab comes between, the change is made again, to what that tab has left. */
export async function changeDeck<Result extends { pgn: string }>(change: (deck: string) => Promise<Result>) {
  for (;;) {
    const deck = await readDeck();
    const result = await change(deck);
    if (result.pgn === deck || (await write("puzzles", DECK, result.pgn, (old = "") => old === deck))) return result;
  }
}

export function addPuzzles(file: Uint8Array) {
  return changeDeck((deck) => coach.call("addPuzzles", deck, file));
}
