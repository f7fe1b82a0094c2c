// Reviews stored games one after another, and shows how far it is.

import { coach } from "./engine.ts";
import { notify, sentence } from "./notices.ts";
import { Progress } from "./progress.ts";
import { type Game, write } from "./storage.ts";

interface Job {
  game: Game;
  isQuick: boolean;
}

class Reviewer {
  /** A game is done, or the work has ended. */
  onChange = () => {};
  /** The games that are done stay reviewed. */
  readonly progress = new Progress(() => this.queue.clear());
  /** For the games that are added from now on. */
  isQuick = false;
  /** By the game's id. The first is under way. */
  private readonly queue = new Map<string, Job>();
  private done = 0;

  get isBusy(): boolean {
    return this.queue.size > 0;
  }

  has(id: string): boolean {
    return this.queue.has(id);
  }

  add(games: Game[]): void {
    for (const game of games) if (!this.has(game.id)) this.queue.set(game.id, { game, isQuick: this.isQuick });
    if (!this.progress.isShown) void this.work();
  }

  private async work(): Promise<void> {
    this.done = 0;
    for (const [id, job] of this.queue) {
      await this.review(job).catch((error) => notify(`${job.game.heading} was not reviewed. ${sentence(error)}`));
      if (this.queue.get(id) === job) this.queue.delete(id);
      this.done += 1;
      this.onChange();
    }
    this.progress.hide();
  }

  private async review(job: Job): Promise<void> {
    const { game } = job;
    this.show(0);
    await coach.call("beginReview", game.pgn, job.isQuick);
    while (this.queue.get(game.id) === job) {
      const result = await coach.call("stepReview");
      if (typeof result === "number") {
        this.show(result);
        continue;
      }
      // A game that has been played on or deleted meanwhile stays so.
      if (await write("games", game.id, { ...game, annotated: result.pgn }, (old) => old?.pgn === game.pgn)) {
        await write("reviews", game.id, result.game);
      }
      return;
    }
  }

  private show(share: number): void {
    const total = this.done + Math.max(this.queue.size, 1);
    const title = total > 1 ? `Reviewing game ${this.done + 1} of ${total}` : "Reviewing the game";
    this.progress.show(title, (this.done + share) / total);
  }
}

export const reviewer = new Reviewer();
