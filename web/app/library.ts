// The stored games. Each is one PGN text, which holds its review and its notes, and has a listing made from that.
// Rust decides whether two copies are one game, and what comes of them.

import type { Arrival, Listed, Listing, Revision, Side, StoredGame } from "#types";
import { librarian } from "./engine.ts";
import { change, type Draft, newId, read, readAll, settled, storedKeys, timeOfId, watch } from "./storage.ts";
import { isOwnName, namesRead } from "./user-names.ts";

/** A game in the list. */
export type Row = Listing & { id: string };

/** What has come of a game that was added. */
export interface Added {
  row: Row;
  fate: "new" | "updated" | "known";
}

const DAY = 86_400_000;
/** So many games are listed in one change. */
const BATCH = 50;

let listed: Promise<void> | undefined;

/** Lists any games that an earlier version stored, once. */
async function ready(): Promise<void> {
  listed ??= listOldGames().catch((error) => {
    listed = undefined;
    throw error;
  });
  await listed;
}

async function listOldGames(): Promise<void> {
  const [games, listings] = await Promise.all([storedKeys("games"), storedKeys("listings")]);
  const known = new Set(listings);
  const ids = games.filter((id) => !known.has(id));
  while (ids.length > 0) {
    const batch = ids.splice(0, BATCH);
    await change(async (draft) => {
      for (const id of batch) {
        const game = await draft.read("games", id);
        if (game) await put(draft, id, await librarian.call("listOldGame", game.pgn, game.annotated ?? null));
      }
    });
  }
}

async function put(draft: Draft, id: string, { pgn, listing }: Listed): Promise<Row> {
  await drop(draft, id);
  const row = { ...listing, id };
  draft.write("games", id, { id, pgn });
  draft.write("listings", id, row);
  draft.write("lines", row.line, [...((await draft.read("lines", row.line)) ?? []), id]);
  return row;
}

async function drop(draft: Draft, id: string): Promise<void> {
  const row = await draft.read("listings", id);
  draft.write("games", id, undefined);
  draft.write("listings", id, undefined);
  if (!row) return;
  const others = (await draft.read("lines", row.line))?.filter((other) => other !== id);
  draft.write("lines", row.line, others?.length ? others : undefined);
}

/** `taken` has the ids that the same file's earlier games went to. */
async function add(draft: Draft, { id, game }: Arrival, taken: Set<string>): Promise<Added> {
  const { pgn, listing } = game;
  // A backup may hold two games that were played here move for move alike.
  const isFree = (other: string) => !(id && listing.isPlayedHere && taken.has(other));
  const alike = ((await draft.read("lines", listing.line)) ?? []).filter(isFree);
  const found = await Promise.all([...new Set(id ? [id, ...alike] : alike)].map((id) => draft.read("games", id)));
  const candidates = found.filter((game) => game !== undefined);
  const merged = candidates.length > 0 ? await librarian.call("mergeGame", pgn, id, candidates) : null;
  if (!merged) {
    const isIdFree = id && candidates[0]?.id !== id;
    return { row: await put(draft, isIdFree ? id : newId(), game), fate: "new" };
  }
  const isKnown = candidates.some((game) => game.id === merged.id && game.pgn === merged.game.pgn);
  if (isKnown) return { row: { ...merged.game.listing, id: merged.id }, fate: "known" };
  return { row: await put(draft, merged.id, merged.game), fate: "updated" };
}

/** Returns the id under which the game now is: a new one, if the stored game had to stay as well. */
function save(revision: Revision, id: string, base: string, pgn: string): Promise<string> {
  return afterListing(async (draft) => {
    const stored = await draft.read("games", id);
    const revised = await librarian.call("reviseGame", revision, stored?.pgn ?? null, base, pgn);
    if (revised.action === "replace") await put(draft, id, revised.game);
    if (revised.action === "delete") await drop(draft, id);
    return revised.action === "copy" ? (await put(draft, newId(), revised.game)).id : id;
  });
}

function afterListing<T>(work: (draft: Draft) => Promise<T>): Promise<T> {
  return ready().then(() => change(work));
}

/** When it was played, as nearly as its tags and the time at which it was stored can tell. */
export function timeOf({ id, date, time }: Row): number {
  const [stored, day] = [timeOfId(id), date ? Date.parse(date) : Number.NaN];
  return time ?? (Number.isNaN(day) ? stored : Math.min(Math.max(stored, day), day + 1.5 * DAY));
}

/** Whether it was begun here, and can be played on. */
export function isInPlay({ isPlayedHere, result }: Listing): boolean {
  return isPlayedHere && result === "*";
}

export const library = {
  async game(id: string): Promise<StoredGame | undefined> {
    await ready();
    return read("games", id);
  },

  async listing(id: string): Promise<Row | undefined> {
    await Promise.all([ready(), namesRead]);
    return read("listings", id);
  },

  /** The newest first. */
  async listings(): Promise<Row[]> {
    await Promise.all([ready(), namesRead]);
    const timed = [...(await readAll("listings")).values()].map((row) => ({ row, time: timeOf(row) }));
    timed.sort((one, other) => other.time - one.time || (one.row.id < other.row.id ? 1 : -1));
    return timed.map(({ row }) => row);
  },

  /** Those of some ids, or else all, with every change that this tab has asked for. */
  async games(ids?: string[]): Promise<StoredGame[]> {
    await ready();
    await settled();
    if (!ids) return [...(await readAll("games")).values()];
    return (await Promise.all(ids.map((id) => read("games", id)))).filter((game) => game !== undefined);
  },

  async pgnOf(ids: string[]): Promise<string> {
    return (await library.games(ids)).map(({ pgn }) => pgn).join("");
  },

  /** The user's side, if they played in it. */
  sideOf({ playedAs, players: [white, black] }: Listing): Side | undefined {
    return playedAs ?? (isOwnName(white.name) ? "White" : isOwnName(black.name) ? "Black" : undefined);
  },

  /** Stores the games that are new, and merges the others into their stored copies. */
  async add(arrivals: Arrival[], taken = new Set<string>()): Promise<Added[]> {
    const added = await afterListing(async (draft) => {
      const [added, takenNow] = [[] as Added[], new Set(taken)];
      for (const arrival of arrivals) {
        const outcome = await add(draft, arrival, takenNow);
        added.push(outcome);
        takenNow.add(outcome.row.id);
      }
      return added;
    });
    for (const { row } of added) taken.add(row.id);
    return added;
  },

  /** For a game in progress. `base` is the PGN that was last saved or read, and is empty for a new game. */
  savePlayed: (id: string, base: string, pgn: string) => save("played", id, base, pgn),
  /** For a game whose notes or variations the user has changed since it was `base`. */
  saveEdited: (id: string, base: string, pgn: string) => save("edited", id, base, pgn),
  /** A game that has been played on or deleted since it was `base` stays so. */
  saveReviewed: (id: string, base: string, pgn: string) => save("reviewed", id, base, pgn),

  /** A search has borne out the scores that the game had as `pgn`. */
  markChecked({ id, pgn }: StoredGame): Promise<void> {
    return change(async (draft) => {
      const [game, row] = await Promise.all([draft.read("games", id), draft.read("listings", id)]);
      if (row && game?.pgn === pgn) draft.write("listings", id, { ...row, isChecked: true });
    });
  },

  remove(ids: string[]): Promise<void> {
    return afterListing(async (draft) => {
      await Promise.all(ids.map((id) => draft.read("listings", id)));
      for (const id of ids) await drop(draft, id);
    });
  },

  /** Tells which games have changed, in this tab or another. With no ids, any may have. */
  watch: (listener: (ids: string[]) => void) => watch("games", listener),
};
