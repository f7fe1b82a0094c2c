// Reviews stored games on the spare cores, and shows how far it is.

import type { Depth, ReviewStep } from "#types";
import { sentence } from "../board/dom.ts";
import { Engine, librarian } from "./engine.ts";
import { isInPlay, library, type Row } from "./library.ts";
import { notify } from "./notices.ts";
import { Progress } from "./progress.ts";

interface Job {
  id: string;
  depth: Depth;
  /** How much of it is done, from 0 to 1. */
  share: number;
  /** Those that workers have taken, in order. */
  parts: Part[];
  plan?: ReturnType<typeof plan>;
}

type Part = Pick<ReviewStep, "share"> & Partial<ReviewStep>;

/** One core is left for the page and the opponent. Each worker has memory of its own, so there are never many. */
const WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), 8);
const WAITING = "portcullis reviews";

class Reviewer {
  /** The games that are done stay reviewed. */
  readonly progress = new Progress(() => this.cancel());
  /** By the game's id: those that wait, and those that are under way. */
  private readonly jobs = new Map<string, Job>();
  /** Those with parts that no worker has taken. */
  private waiting: Job[] = [];
  private readonly begun = new Set<Job>();
  private readonly listeners = new Set<() => void>();
  private workers = 0;
  private done = 0;

  /** Carries on with the games that were waiting before a reload. */
  outlastReloads(): void {
    try {
      const waiting: [string, Depth][] = JSON.parse(sessionStorage.getItem(WAITING) ?? "[]");
      for (const [id, depth] of waiting) this.enqueue([id], depth);
    } catch {
      return; // The browser allows no storage.
    }
    this.start();
    addEventListener("pagehide", () => {
      sessionStorage.setItem(WAITING, JSON.stringify([...this.jobs.values()].map(({ id, depth }) => [id, depth])));
    });
  }

  get isBusy(): boolean {
    return this.jobs.size > 0;
  }

  /** How many games wait, or are under way. */
  get size(): number {
    return this.jobs.size;
  }

  has(id: string): boolean {
    return this.jobs.has(id);
  }

  shareOf(id: string): number {
    return this.jobs.get(id)?.share ?? 0;
  }

  /** Tells of each step, until the function that it returns is called. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** One game alone goes first, since the user is waiting to see it. It keeps any depth that it was queued with. */
  add(ids: string[], depth: Depth): void {
    this.enqueue(ids, depth);
    const alone = ids.length === 1 && this.waiting.find(({ id }) => id === ids[0]);
    if (alone) this.waiting = [alone, ...this.waiting.filter((job) => job !== alone)];
    this.start();
  }

  /** In their order, behind those that wait already. */
  addUnreviewed(rows: Row[], depth: Depth): void {
    this.enqueue(
      rows.filter(needsReview).map(({ id }) => id),
      depth,
    );
    this.start();
  }

  private enqueue(ids: string[], depth: Depth): void {
    for (const id of ids) {
      if (this.has(id)) continue;
      const job = { id, depth, share: 0, parts: [] };
      this.jobs.set(id, job);
      this.waiting.push(job);
    }
  }

  private start(): void {
    while (this.workers < WORKERS && this.waiting.length > 0) void this.work();
    this.show();
  }

  private cancel(): void {
    this.jobs.clear();
    this.begun.clear();
    this.waiting = [];
    this.show();
  }

  /** All the workers take parts of the first game that has any left, so that it is done soonest. */
  private async work(): Promise<void> {
    const engine = new Engine();
    this.workers += 1;
    for (let job = this.waiting[0]; job; job = this.waiting[0]) {
      try {
        await this.takePart(job, engine);
      } catch (error) {
        notify(`A game was not reviewed. ${sentence(error)}`);
        this.end(job);
      }
    }
    this.workers -= 1;
    engine.close();
  }

  private async takePart(job: Job, engine: Engine): Promise<void> {
    job.plan ??= plan(job.id);
    const { game, count } = (await job.plan) ?? {};
    if (!game || !count) return this.end(job);
    if (job.parts.length === count) return;
    const part: Part = { share: 0 };
    const number = job.parts.push(part) - 1;
    if (job.parts.length === count) this.waiting = this.waiting.filter((other) => other !== job);
    await engine.call("beginReview", game.pgn, job.depth, number);
    while (!part.found) {
      if (this.jobs.get(job.id) !== job) return;
      this.begun.add(job);
      Object.assign(part, await engine.call("stepReview"));
      job.share = job.parts.reduce((sum, { share }) => sum + share, 0) / count;
      this.show();
    }
    if (job.parts.filter(({ found }) => found).length < count) return;
    const found = job.parts.flatMap(({ found }) => found ?? []);
    await library.saveReviewed(game.id, game.pgn, await engine.call("finishReview", game.pgn, job.depth, found));
    this.end(job);
  }

  private end(job: Job): void {
    if (this.jobs.get(job.id) !== job) return;
    this.jobs.delete(job.id);
    this.begun.delete(job);
    this.waiting = this.waiting.filter((other) => other !== job);
    this.done += 1;
    this.show();
  }

  private show(): void {
    if (this.isBusy) {
      const total = this.done + this.jobs.size;
      const begun = [...this.begun].reduce((sum, { share }) => sum + share, 0);
      const title = total > 1 ? `Reviewing game ${this.done + 1} of ${total}` : "Reviewing the game";
      this.progress.show(title, (this.done + begun) / total);
    } else {
      this.done = 0;
      this.progress.hide();
    }
    for (const listener of this.listeners) listener();
  }
}

/** The game, unless it has been deleted, and how many parts its review has. */
async function plan(id: string) {
  const game = await library.game(id);
  return game && { game, count: await librarian.call("countReviewParts", game.pgn) };
}

/** A game that is still being played here can wait for its end. */
export function needsReview(game: Row): boolean {
  return ["none", "lichess"].includes(game.review) && game.plies > 0 && !isInPlay(game);
}

export const reviewer = new Reviewer();
