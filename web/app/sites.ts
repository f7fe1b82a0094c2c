// Fetches games from Lichess and Chess.com. A site is called only when the user asks, one request at a time, and is
// sent nothing but the name or the link. Every error is a clause for the user.

export const SITES = { lichess: "Lichess", chesscom: "Chess.com" };
export type Site = keyof typeof SITES;

/** Which of a player's games to fetch. The times are in milliseconds since 1970, and are themselves left out. */
export interface Wanted {
  after?: number;
  before?: number;
  most?: number;
}

/** Some whole games, the newest first. Without `times`, the site goes by the times in their tags. */
export interface Delivery {
  pgn: string;
  times?: number[];
}

interface Month {
  games: { pgn?: string; end_time: number; rules: string }[];
}

/** The kinds of game that follow the rules of chess or Chess960. */
const LICHESS_KINDS = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";
const LICHESS_LINK = /^(?:https?:\/\/)?(?:www\.)?lichess\.org\/(\S*)$/i;
const CHESSCOM_LINK = /^(?:https?:\/\/)?(?:www\.)?chess\.com\/(\S*)$/i;
/** Everything up to the last result that a blank line follows. */
const WHOLE_GAMES = /^.*\s(?:1-0|0-1|1\/2-1\/2|\*)\r?\n\r?\n/s;
/** A site asks for this long a rest after status 429, in milliseconds. */
const REST = 60_000;
/** A site that has sent nothing for this many milliseconds is taken to be cut off. */
const PATIENCE = 30_000;

const restsUntil = { lichess: 0, chesscom: 0 };
let isCalling = false;

/** `index.html` names the sites, beside the policy that lets the page call them. */
function originOf(site: Site): string {
  return document.querySelector<HTMLMetaElement>(`meta[name="${site}"]`)?.content ?? "";
}

/** The text of an answer, as it arrives. `missing` says what status 404 means. */
async function* stream(site: Site, path: string, missing: string, cancel?: AbortSignal): AsyncGenerator<string> {
  const name = SITES[site];
  const busy = `${name} has had too many requests, and asks you to wait a minute`;
  if (Date.now() < restsUntil[site]) throw new Error(busy);
  if (isCalling) throw new Error("other games are still being fetched; try again when they have arrived");
  const call = new AbortController();
  const stop = () => call.abort();
  const signal = cancel ? AbortSignal.any([cancel, call.signal]) : call.signal;
  const within = async <T>(work: Promise<T>, failure: string) => {
    const timer = setTimeout(stop, PATIENCE);
    try {
      return await work;
    } catch {
      throw new Error(navigator.onLine ? failure : `you are offline, so ${name} cannot be reached`);
    } finally {
      clearTimeout(timer);
    }
  };
  isCalling = true;
  try {
    const request = fetch(originOf(site) + path, { signal, credentials: "omit", referrerPolicy: "no-referrer" });
    const { status, ok, body } = await within(request, `${name} could not be reached`);
    if (status === 429) restsUntil[site] = Date.now() + REST;
    const refusals: Record<number, string> = { 403: missing, 404: missing, 410: missing, 429: busy };
    if (!ok || !body) throw new Error(refusals[status] ?? `${name} answered with error ${status}; try again later`);
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const { done, value } = await within(reader.read(), cutOff(site));
      if (done) return;
      yield value;
    }
  } finally {
    isCalling = false;
    stop();
  }
}

function cutOff(site: Site): string {
  return `the connection to ${SITES[site]} was cut`;
}

async function whole(parts: AsyncIterable<string>): Promise<string> {
  let text = "";
  for await (const part of parts) text += part;
  return text;
}

async function* lichessGames(name: string, { after, before, most }: Wanted, cancel: AbortSignal) {
  const query = new URLSearchParams({ clocks: "true", evals: "true", perfType: LICHESS_KINDS });
  // The tags have whole seconds.
  if (after) query.set("since", String(after + 1000));
  if (before) query.set("until", String(before - 1));
  if (most) query.set("max", String(most));
  let rest = "";
  for await (const part of stream("lichess", `/api/games/user/${name}?${query}`, unknown("lichess", name), cancel)) {
    rest += part;
    const [pgn = ""] = WHOLE_GAMES.exec(rest) ?? [];
    rest = rest.slice(pgn.length);
    if (pgn) yield { pgn };
  }
  if (WHOLE_GAMES.test(`${rest.trimEnd()}\n\n`)) yield { pgn: rest };
  else if (rest.trim()) throw new Error(cutOff("lichess"));
}

async function* chesscomGames(
  name: string,
  { after = 0, before = Infinity, most = Infinity }: Wanted,
  cancel: AbortSignal,
) {
  const get = async <T>(path: string): Promise<T> => {
    const address = `/pub/player/${name.toLowerCase()}/games/${path}`;
    const text = await whole(stream("chesscom", address, unknown("chesscom", name), cancel));
    try {
      return JSON.parse(text);
    } catch {
      throw new Error(cutOff("chesscom"));
    }
  };
  const { archives } = await get<{ archives: string[] }>("archives");
  const months = archives.flatMap((address) => /\d{4}\/\d\d$/.exec(address) ?? []).sort();
  let left = most;
  for (const month of months.reverse()) {
    const [year = 0, number = 0] = month.split("/").map(Number);
    // The site does not say in which time zone its months turn, so each is taken to be a day longer at both ends.
    if (left <= 0 || Date.UTC(year, number, 2) < after) return;
    if (Date.UTC(year, number - 1, 0) > before) continue;
    const games = (await get<Month>(month)).games
      .filter(({ pgn, rules }) => pgn && ["chess", "chess960"].includes(rules))
      .map(({ pgn, end_time }) => ({ pgn, time: 1000 * end_time }))
      .filter(({ time }) => after < time && time < before)
      .sort((one, other) => other.time - one.time)
      .slice(0, left);
    left -= games.length;
    if (games.length > 0)
      yield { pgn: games.map(({ pgn }) => `${pgn}\n\n`).join(""), times: games.map(({ time }) => time) };
  }
}

function unknown(site: Site, name: string): string {
  return `${SITES[site]} has no player called “${name}”`;
}

/** A player's games as they arrive, the newest first. */
export function gamesOf(site: Site, name: string, wanted: Wanted, cancel: AbortSignal): AsyncGenerator<Delivery> {
  if (!/^[\w-]{1,40}$/.test(name)) {
    throw new Error(`a name on ${SITES[site]} has only letters, digits, hyphens and underscores`);
  }
  return (site === "lichess" ? lichessGames : chesscomGames)(name, wanted, cancel);
}

/** The player, if the text is a link to a player's page. */
export function playerOf(link: string): { site: Site; name: string } | undefined {
  const onLichess = /^@\/([\w-]+)/.exec(LICHESS_LINK.exec(link)?.[1] ?? "")?.[1];
  const onChesscom = /^(?:\w\w\/)?member\/([\w-]+)/.exec(CHESSCOM_LINK.exec(link)?.[1] ?? "")?.[1];
  return onLichess
    ? { site: "lichess", name: onLichess }
    : onChesscom
      ? { site: "chesscom", name: onChesscom }
      : undefined;
}

export function isLink(text: string): boolean {
  return [LICHESS_LINK, CHESSCOM_LINK, /^https?:\/\/\S+$/i].some((pattern) => pattern.test(text.trim()));
}

/** The PGN of the Lichess game or study that a link leads to. */
export async function fetchLink(link: string, cancel?: AbortSignal): Promise<string> {
  if (CHESSCOM_LINK.test(link.trim())) {
    throw new Error(
      "Chess.com does not give out a game by its link; fetch the player's games by name, or paste its PGN",
    );
  }
  const path = LICHESS_LINK.exec(link.trim())?.[1] ?? "";
  const study = /^study\/(\w{8})\b/.exec(path)?.[1];
  const game = /^(\w{8})(?:\w{4})?(?:\/(?:white|black))?\/?(?:[?#].*)?$/.exec(path)?.[1];
  if (study)
    return whole(stream("lichess", `/api/study/${study}.pgn`, "Lichess has no public study at that link", cancel));
  if (!game) throw new Error("that link leads to no Lichess game or study");
  return whole(
    stream("lichess", `/game/export/${game}?clocks=true&evals=true`, "Lichess has no game at that link", cancel),
  );
}
