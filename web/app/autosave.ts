// Keeps the game on the Play screen in storage.

import FIRST from "#first-session" with { type: "json" };
import { notify } from "./notices.ts";
import { type Game, newId, read, type Session, write } from "./storage.ts";

const SESSION = "current";

/** What a first visit shows. Its PGN is empty. */
export const FIRST_SESSION = FIRST as unknown as Session;

export class Autosave {
  /** The game in the list, as this tab last saw it there. */
  private stored: { id: string; pgn?: string } = { id: newId() };
  private writes = Promise.resolve();

  /** The session as it was left, by this tab or another. */
  async restore(): Promise<Session> {
    const session = await read("sessions", SESSION);
    if (!session) return FIRST_SESSION;
    const { id, standing } = session;
    const pgn = (await read("games", id))?.pgn ?? standing.pgn;
    this.stored = standing.moves.length > 0 ? { id, pgn } : { id: newId() };
    return { ...session, standing: { ...standing, pgn } };
  }

  /** What is saved from now on is another game. It replaces `game` only if that was played here. */
  turnTo(game?: Game): void {
    this.writes = this.writes.then(() => {
      this.stored = game?.side ? game : { id: newId() };
    });
  }

  save(session: Session): void {
    this.writes = this.writes.then(async () => {
      const { pgn, moves } = session.standing;
      if (pgn !== this.stored.pgn && (moves.length > 0 || this.stored.pgn)) await this.list(session);
      await write("sessions", SESSION, { ...session, id: this.stored.id });
    });
  }

  /** Its place in the list, to which it goes back if it has been deleted. */
  async idOf(session: Session): Promise<string> {
    await this.writes;
    if (!(await read("games", this.stored.id))) await this.list(session);
    return this.stored.id;
  }

  /** If another tab has changed this game, each goes on with a copy of its own. */
  private async list({ standing: { pgn, heading, details, seats } }: Session): Promise<void> {
    const game = (id: string): Game => ({ id, pgn, heading, details, side: seats[0].level ? "Black" : "White" });
    let { id } = this.stored;
    if (!(await write("games", id, game(id), (old) => !old || [this.stored.pgn, pgn].includes(old.pgn)))) {
      id = newId();
      await write("games", id, game(id));
      notify("Another tab has played on in this game. Both games are kept, under Review.");
    }
    this.stored = { id, pgn };
  }
}
