// Reviews stored games one after another, and shows how far it is.

import { button, html } from "../board/dom.ts";
import { coach } from "./engine.ts";
import { notify, sentence } from "./notices.ts";
import { type Game, write } from "./storage.ts";

class Reviewer {
  /** A game is done, or the work has ended. */
  onChange = () => {};
  private readonly title = html("span");
  private readonly bar = html("progress", { "aria-label": "Progress of the review" });
  readonly element = html(
    "div",
    { class: "card progress", hidden: "" },
    this.title,
    this.bar,
    button("Cancel", () => this.cancel()),
  );
  /** The first is under way. */
  private queue: { game: Game; isQuick: boolean }[] = [];
  private done = 0;

  has(id: string): boolean {
    return this.queue.some(({ game }) => game.id === id);
  }

  add(games: Game[], isQuick: boolean): void {
    this.queue.push(...games.filter(({ id }) => !this.has(id)).map((game) => ({ game, isQuick })));
    if (this.element.hidden) void this.work();
  }

  /** The games that are done stay reviewed. */
  cancel(): void {
    this.queue = [];
  }

  private async work(): Promise<void> {
    this.element.hidden = false;
    for (this.done = 0; this.queue[0]; this.done += 1) {
      const job = this.queue[0];
      await this.review(job).catch((error) => notify(`${job.game.heading} was not reviewed. ${sentence(error)}`));
      if (this.queue[0] === job) this.queue.shift();
      this.onChange();
    }
    this.element.hidden = true;
  }

  private async review(job: { game: Game; isQuick: boolean }): Promise<void> {
    const { game } = job;
    this.show(0);
    await coach.call("beginReview", game.pgn, job.isQuick);
    while (this.queue[0] === job) {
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
    const total = this.done + Math.max(this.queue.length, 1);
    this.title.textContent = total > 1 ? `Reviewing game ${this.done + 1} of ${total}` : "Reviewing the game";
    this.bar.value = (this.done + share) / total;
  }
}

export const reviewer = new Reviewer();
