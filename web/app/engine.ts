// The page's side of the workers in which the engine runs.

import type { Services } from "./services.ts";
import type { LiveLines, PuzzleProgress } from "./types.ts";

export class Engine {
  /** What it says in the course of a call. */
  onNews = (_news: LiveLines | PuzzleProgress) => {};
  private onClose = () => {};
  readonly closed = new Promise<void>((resolve) => {
    this.onClose = resolve;
  });
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private calls = 0;

  /** The first call starts the worker. */
  call<Name extends keyof Services>(name: Name, ...args: Parameters<Services[Name]>) {
    this.worker ??= this.start();
    const id = this.calls++;
    this.worker.postMessage({ id, name, args });
    return new Promise<Awaited<ReturnType<Services[Name]>>>((resolve, reject) =>
      this.waiting.set(id, { resolve, reject }),
    );
  }

  /** No call that is under way is answered. */
  close(): void {
    this.worker?.terminate();
    this.onClose();
  }

  private start(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data: { id, result, error, news } }) => {
      if (news) this.onNews(news);
      else if (error === undefined) this.waiting.get(id)?.resolve(result as never);
      else this.waiting.get(id)?.reject(new Error(error));
      this.waiting.delete(id);
    };
    worker.onerror = () => {
      for (const { reject } of this.waiting.values()) reject(new Error("the engine could not be loaded"));
      this.waiting.clear();
      this.worker = undefined;
    };
    return worker;
  }
}

/** A game in progress has a worker to itself, so that no review runs down its clock. */
export const opponent = new Engine();
export const coach = new Engine();
