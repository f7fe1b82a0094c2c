// One file with all the games, puzzles and settings, read from the database as it is now.

import { readDeck } from "./deck.ts";
import { librarian } from "./engine.ts";
import { library } from "./library.ts";
import { download } from "./notices.ts";
import { change, read, readAll, write } from "./storage.ts";
import { OWN_NAMES } from "./user-names.ts";

/** The session that measures how much has come since the last backup. */
export const UNBACKED = "unbacked";
/** The session of the Analyse screen. */
export const ANALYSIS = "analysis";
/** A note or a variation, in PGN. */
const NOTES = /^(?!\[).*[{(]/m;
/** The engine writes so many games in one call, and can answer others in between. */
const BATCH = 200;

export async function saveBackup(): Promise<void> {
  const games = await library.games();
  const analysis = (await read("sessions", ANALYSIS)) as { pgn: string } | undefined;
  if (analysis && NOTES.test(analysis.pgn)) games.push({ id: ANALYSIS, pgn: analysis.pgn });
  const [deck, settings] = await Promise.all([readDeck(), readAll("settings")]);
  const parts = [await librarian.call("backupHeading", games.length, deck, Object.fromEntries(settings))];
  while (games.length > 0) parts.push(await librarian.call("backupGames", games.splice(0, BATCH)));
  download(`portcullis-backup-${new Date().toLocaleDateString("sv")}.pgn`, ...parts, deck);
  await write("sessions", UNBACKED, 0);
}

/** A backup's settings replace those of this browser, but the user keeps every name. */
export function restoreSettings(settings: Record<string, unknown>): Promise<void> {
  return change(async (draft) => {
    const names = [await draft.read("settings", OWN_NAMES), settings[OWN_NAMES]].flat();
    for (const [name, value] of Object.entries(settings)) draft.write("settings", name, value);
    draft.write("settings", OWN_NAMES, [...new Set(names.filter((name) => typeof name === "string"))]);
  });
}
