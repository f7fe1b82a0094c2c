// Keeps the game on the Play screen in storage: at once as the session, and then in the list of games.

import type { StoredGame } from "#types";
import { library } from "./library.ts";
import { notify } from "./notices.ts";
import { newId, read, write } from "./storage.ts";

const SESSION = "current";
const LAST_MOMENT = "portcullis clock";

interface Session {
  /** The game's, in the list. */
  id: string;
  pgn: string;
  /** The PGN that the list was last given, or is empty. */
  base: string;
}

/** Version 0.2.0 stored this instead. */
interface OldSession {
  id: string;
  standing: { pgn: string; moves: unknown[] };
}

/** A game to carry on, and the milliseconds that its clock has run since it was saved. */
export interface Resumption {
  pgn: string;
  spent: number;
}

export class Autosave {
  private session: Session = { id: newId(), pgn: "", base: "" };
  private writes = Promise.resolve();

  /** The game as it was left, by this tab or another. */
  async restore(): Promise<Resumption | undefined> {
    const session = await readSession();
    if (!session?.pgn) return undefined;
    const spent = lastMoment(session.pgn);
    const isListed = session.pgn === session.base && (await library.listing(session.id))?.result === "*";
    const listed = isListed ? await library.game(session.id) : undefined;
    this.session = listed ? { ...listed, base: listed.pgn } : session;
    return { pgn: this.session.pgn, spent };
  }

  /** Whether another tab has played on in this game. */
  async isOvertaken(): Promise<boolean> {
    await this.writes;
    const { id, pgn } = this.session;
    const stored = await readSession();
    return stored?.id === id && stored.pgn !== pgn;
  }

  /** What is saved from now on is a game of the list, or else a new one. */
  turnTo(game?: StoredGame): void {
    this.session = game ? { ...game, base: game.pgn } : { id: newId(), pgn: "", base: "" };
  }

  /** `listing` says whether the list gets the change too, and as what. */
  save(pgn: string, listing: "played" | "edited" | undefined): void {
    const { session } = this;
    session.pgn = pgn;
    void write("sessions", SESSION, { ...session });
    if (!listing) return;
    const saving = this.writes.then(() => this.list(session, pgn, listing));
    this.writes = saving.catch((error) => notify(`The game was not added to your games: ${error.message}.`));
  }

  get pgn(): string {
    return this.session.pgn;
  }

  /** Whether the list has this game. */
  get isListed(): boolean {
    return this.session.base !== "";
  }

  /** Whether the session is ahead of the list. */
  get isAhead(): boolean {
    return this.session.pgn !== this.session.base;
  }

  /** A page that is closing cannot wait for the engine or the database, so this is kept apart. */
  noteClock(spent: number): void {
    if (spent === 0) return;
    try {
      localStorage.setItem(LAST_MOMENT, JSON.stringify({ pgn: this.session.pgn, spent: Math.round(spent) }));
    } catch {
      // The clock then carries on from the last save.
    }
  }

  /** Its place in the list, to which it goes back if it has been deleted. */
  async id(): Promise<string> {
    await this.writes;
    const { session } = this;
    if (!(await library.game(session.id))) session.id = await library.savePlayed(session.id, "", session.pgn);
    return session.id;
  }

  private async list(session: Session, pgn: string, listing: "played" | "edited"): Promise<void> {
    if (pgn === session.base) return;
    const id = await (listing === "played" ? library.savePlayed : library.saveEdited)(session.id, session.base, pgn);
    if (id !== session.id) notify("This game has gone another way elsewhere. Both games are kept, under Review.");
    Object.assign(session, { id, base: pgn });
    if (session === this.session) await write("sessions", SESSION, { ...session });
  }
}

async function readSession(): Promise<Session | undefined> {
  const stored = (await read("sessions", SESSION)) as Session | OldSession | undefined;
  if (!stored || !("standing" in stored)) return stored;
  const { pgn, moves } = stored.standing;
  return moves.length > 0 ? { id: stored.id, pgn, base: pgn } : { id: newId(), pgn, base: "" };
}

function lastMoment(pgn: string): number {
  try {
    const noted: Resumption | null = JSON.parse(localStorage.getItem(LAST_MOMENT) ?? "null");
    return noted?.pgn === pgn ? noted.spent : 0;
  } catch {
    return 0;
  }
}
