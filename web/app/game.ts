// The game in progress: it puts requests to the coached game in its worker, lets it go on when that is due, and
// stops its clock while nobody is looking.

import type { GameReport, Request, StoredGame } from "#types";
import { sentence } from "../board/dom.ts";
import { assistant } from "./assistant.ts";
import type { Resumption } from "./autosave.ts";
import { openBook } from "./book.ts";
import { opponent } from "./engine.ts";
import { notify } from "./notices.ts";
import { type Choices, lastChoices } from "./setup.ts";

/** What a report answers: a new game, one that is carried on, the user, or the passing of time. */
export type Cause = "begun" | "restored" | { listed: StoredGame } | "asked" | "time";

export class Game {
  private report: GameReport | undefined;
  private reportedAt = 0;
  private isWatched = false;
  private isPaused = false;
  private unanswered = 0;
  private timer = 0;
  /** Reports are shown one after another. */
  private showing = Promise.resolve();

  constructor(private readonly show: (report: GameReport, cause: Cause) => Promise<void>) {}

  /** The milliseconds that a clock has run since the last report. */
  get unreported(): number {
    return this.report?.status.seats.some((seat) => seat.isRunning) ? performance.now() - this.reportedAt : 0;
  }

  /** It throws, and the last game goes on, if the choices make no game. */
  async begin(choices: Choices): Promise<void> {
    if (choices.book) await openBook(choices.book);
    await this.receive(opponent.call("begin", choices, choices, choices.book !== null), "begun");
  }

  async resume({ pgn, spent }: Resumption, cause: Cause): Promise<void> {
    const [rules, preferences] = await Promise.all([assistant.rules(), lastChoices()]);
    const book = rules("bookOfGame", pgn);
    const warn = (error: unknown) => notify(`Portcullis plays on without its book. ${sentence(error)}`);
    const usesBook = Boolean(book && (await openBook(book).catch(warn)));
    await this.receive(opponent.call("resume", pgn, preferences, spent, usesBook), cause);
  }

  request(request: Request): Promise<void> {
    return this.receive(opponent.call("request", request), "asked");
  }

  /** A move or a command. */
  type(line: string): Promise<void> {
    return this.receive(opponent.call("typed", line), "asked");
  }

  noteHelp(): Promise<void> {
    return this.receive(opponent.call("noteHelp"), "time");
  }

  watch(isWatched: boolean): void {
    this.isWatched = isWatched;
    this.schedule();
  }

  private async receive(answer: Promise<GameReport>, cause: Cause): Promise<void> {
    clearTimeout(this.timer);
    this.unanswered += 1;
    try {
      const report = await answer;
      [this.report, this.reportedAt] = [report, performance.now()];
      this.isPaused &&= cause === "time";
      const shown = this.showing.then(() => this.show(report, cause));
      this.showing = shown.catch(() => {});
      await shown;
    } finally {
      this.unanswered -= 1;
      this.schedule();
    }
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (!this.report || this.unanswered > 0) return;
    const { dueIn } = this.report.status;
    if (this.isPaused === this.isWatched) {
      this.isPaused = !this.isWatched;
      void this.receive(opponent.call("setPaused", this.isPaused), "time");
    } else if (dueIn !== null) {
      const delay = dueIn - (performance.now() - this.reportedAt);
      this.timer = window.setTimeout(() => this.receive(opponent.call("proceed"), "time"), delay);
    }
  }
}
