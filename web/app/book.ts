// The opponent's book: a repertoire, or the games of one player. A game's PGN names its source, to load it again.

import type { BookChoice, BookSummary } from "#types";
import { opponent } from "./engine.ts";
import { library } from "./library.ts";
import { read, write } from "./storage.ts";

/** The source of a book that is made from the list of games. Any other is named after its files. */
export const STORED_GAMES = "stored games";
/** So many games are enough to suggest names from, when the one that was given is not known. */
const SAMPLE = 300;

const keyOf = (source: string) => `book ${source}`;

/** Keeps some files, and returns their name as a source. */
export async function keepFiles(files: File[]): Promise<string> {
  const source = files.map((file) => file.name).join(", ");
  const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  await write("sessions", keyOf(source), contents);
  return source;
}

/** The names in a source, the commonest first. */
export async function playersIn(source: string): Promise<string[]> {
  if (source !== STORED_GAMES) return opponent.call("bookPlayers", await contentsOf({ source, player: null }));
  const counts = new Map<string, number>();
  for (const { players, isPlayedHere } of await library.listings()) {
    for (const { name } of isPlayedHere ? [] : players) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort(([, one], [, other]) => other - one).map(([name]) => name);
}

/** Gives the opponent a book, for the next game that begins or is resumed with that choice. */
export async function openBook(choice: BookChoice): Promise<BookSummary> {
  return opponent.call("openBook", choice, await contentsOf(choice));
}

async function contentsOf({ source, player }: BookChoice): Promise<Uint8Array[]> {
  if (source !== STORED_GAMES) {
    const contents = (await read("sessions", keyOf(source))) as Uint8Array[] | undefined;
    if (!contents) throw new Error(`${source} is not kept in this browser; choose it again`);
    return contents;
  }
  const rows = await library.listings();
  const theirs = rows.filter(({ players }) => players.some(({ name }) => name.toLowerCase() === player?.toLowerCase()));
  const ids = (theirs.length > 0 ? theirs : rows.slice(0, SAMPLE)).map(({ id }) => id);
  return [new TextEncoder().encode(await library.pgnOf(ids))];
}
