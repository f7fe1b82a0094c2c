// The players whose games have been fetched, and how far, so that no game is fetched twice.

import type { Intake } from "./intake.ts";
import { reviewer } from "./reviewer.ts";
import { gamesOf, type Site } from "./sites.ts";
import { change, readAll } from "./storage.ts";

export interface Account {
  site: Site;
  name: string;
  /** Every game between these two times has arrived. They are in milliseconds since 1970. */
  newest?: number;
  oldest?: number;
}

/** A first fetch, or one of older games, brings this many. */
export const GAMES_AT_A_TIME = 20;
/** Each account is a setting of its own. */
const PREFIX = "account ";

const keyOf = ({ site, name }: Account) => `${PREFIX}${site} ${name.toLowerCase()}`;

export async function accounts(): Promise<Account[]> {
  return [...(await readAll("settings"))].flatMap(([key, value]) => (key.startsWith(PREFIX) ? [value as Account] : []));
}

export function forget(account: Account): Promise<void> {
  return change(async (draft) => draft.write("settings", keyOf(account), undefined));
}

/** Each game is stored as it arrives, and waits for a quick review. What has arrived stays if the rest fails. */
export async function fetchGames(
  player: Account,
  which: "newer" | "older",
  intake: Intake,
  cancel: AbortSignal,
): Promise<void> {
  const account = (await accounts()).find((known) => keyOf(known) === keyOf(player)) ?? player;
  const isCatchingUp = which === "newer" && account.newest !== undefined;
  const wanted = isCatchingUp ? { after: account.newest } : { before: account.oldest, most: GAMES_AT_A_TIME };
  const times: number[] = [];
  for await (const delivery of gamesOf(account.site, account.name, wanted, cancel)) {
    const rows = await intake.takeText(delivery.pgn);
    reviewer.addUnreviewed(rows, "quick");
    times.push(...(delivery.times ?? rows.flatMap(({ time }) => time ?? [])));
    // The newest come first, so until a catch-up ends there is a gap behind them.
    if (!isCatchingUp) await extend(account, times);
  }
  await extend(account, times);
}

function extend(account: Account, times: number[]): Promise<void> {
  return change(async (draft) => {
    const known = ((await draft.read("settings", keyOf(account))) as Account | undefined) ?? account;
    const all = [known.oldest, known.newest, ...times].filter((time) => time !== undefined).sort((a, b) => a - b);
    draft.write("settings", keyOf(account), { ...known, oldest: all[0], newest: all.at(-1) });
  });
}
