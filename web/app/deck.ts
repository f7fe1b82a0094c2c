// The stored puzzles.

import type { MergedDeck } from "#types";
import { librarian } from "./engine.ts";
import { change, read } from "./storage.ts";

const DECK = "deck";

/** As PGN. */
export async function readDeck(): Promise<string> {
  return (await read("puzzles", DECK)) ?? "";
}

/** A puzzle that is there already keeps the later progress, and the notes of both copies. */
export function addPuzzles(pgn: string): Promise<MergedDeck> {
  return change(async (draft) => {
    const deck = (await draft.read("puzzles", DECK)) ?? "";
    const merged = await librarian.call("addPuzzles", deck, pgn);
    if (merged.pgn !== deck) draft.write("puzzles", DECK, merged.pgn);
    return merged;
  });
}
