// What is kept on this device. A write that fails is held in memory, and the user is told.

import { openDB } from "idb";
import { button } from "../board/dom.ts";
import type { ReviewedGame, Side } from "../board/types.ts";
import { download, notify } from "./notices.ts";
import type { Listed, Setup, Standing } from "./types.ts";

export interface Game extends Listed {
  /** They sort by age. */
  id: string;
  /** The PGN with its review. */
  annotated?: string;
  /** The user's side, if it was played here. */
  side?: Side;
}

/** The game on the Play screen. */
export interface Session {
  setup: Setup;
  standing: Standing;
}

interface Shelves {
  games: Game;
  /** By the game's id. Each could be made again from its PGN. */
  reviews: ReviewedGame;
  /** With the id of its game. */
  sessions: Session & { id: string };
  /** PGN, with the drill's progress in its tags. */
  puzzles: string;
}
type Shelf = keyof Shelves;

const unsaved: { [S in Shelf]: Map<string, Shelves[S]> } = {
  games: new Map(),
  reviews: new Map(),
  sessions: new Map(),
  puzzles: new Map(),
};

const database = (async () =>
  openDB("portcullis", 1, {
    upgrade(database) {
      for (const shelf of Object.keys(unsaved)) database.createObjectStore(shelf);
    },
  }))();
database.catch(() => {});

let hasAskedToPersist = false;
let lastTime = 0;

export function newId(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime.toString(36) + Math.random().toString(36).slice(2, 6);
}

export async function read<S extends Shelf>(shelf: S, key: string): Promise<Shelves[S] | undefined> {
  return unsaved[shelf].get(key) ?? database.then((open) => open.get(shelf, key)).catch(() => undefined);
}

/** The newest first. */
export async function allGames(): Promise<Game[]> {
  const stored: Game[] = await database.then((open) => open.getAll("games")).catch(() => []);
  const games = [...stored.filter(({ id }) => !unsaved.games.has(id)), ...unsaved.games.values()];
  return games.sort((one, other) => (one.id < other.id ? 1 : -1));
}

/**
 * Writes a value if what is there `isExpected`, and says whether it was. No other tab can come between
 * the look and the write.
 */
export async function write<S extends Shelf>(
  shelf: S,
  key: string,
  value: Shelves[S],
  isExpected: (old: Shelves[S] | undefined) => boolean = () => true,
): Promise<boolean> {
  try {
    const { store, done } = (await database).transaction(shelf as string, "readwrite");
    done.catch(() => {});
    const stored = await store.get(key);
    if (!isExpected(unsaved[shelf].get(key) ?? stored)) return false;
    await Promise.all([store.put(value, key), done]);
    unsaved[shelf].delete(key);
    // Otherwise a browser may clear a site's storage to make room.
    if (shelf === "games" && !hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    hasAskedToPersist ||= shelf === "games";
  } catch {
    unsaved[shelf].set(key, value);
    if (shelf === "games" || shelf === "puzzles") warn(shelf);
  }
  return true;
}

export async function removeGame(id: string): Promise<void> {
  for (const shelf of ["games", "reviews"] as const) {
    if (!unsaved[shelf].delete(id)) await (await database).delete(shelf, id);
    else await database.then((open) => open.delete(shelf, id)).catch(() => {});
  }
}

export function pgnOf(games: Game[]): string {
  return games.map((game) => game.annotated ?? game.pgn).join("");
}

function warn(shelf: "games" | "puzzles"): void {
  const text = () => (shelf === "games" ? pgnOf([...unsaved.games.values()]) : [...unsaved.puzzles.values()].join(""));
  notify(
    `This browser's storage is full or refused, so your new ${shelf} last only while this tab is open.`,
    button("Save them as PGN", () => download(`${shelf}.pgn`, text()), { class: "main" }),
  );
}

addEventListener("beforeunload", (event) => {
  if (unsaved.games.size + unsaved.puzzles.size > 0) event.preventDefault();
});
