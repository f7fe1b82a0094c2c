// The page's side of the workers in which the engine runs.

import type { Channels } from "#types";
import type { Gives, Name, Takes } from "../engine/call.ts";
import { downloadEngine } from "./download.ts";

let compiling: Promise<WebAssembly.Module> | undefined;

/** The module is downloaded and compiled once, for the page and all its workers. */
export function compiled(): Promise<WebAssembly.Module> {
  compiling ??= downloadEngine();
  return compiling;
}

export class Engine {
  private onClose = () => {};
  readonly closed = new Promise<void>((resolve) => {
    this.onClose = resolve;
  });
  private worker: Promise<Worker> | undefined;
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private readonly listeners = new Map<string, (message: never) => void>();
  private calls = 0;

  /** The first call starts the worker. */
  call<N extends Name>(name: N, ...args: Takes<N>): Promise<Gives<N>> {
    const id = this.calls++;
    this.worker ??= this.start();
    this.worker.then(
      (worker) => worker.postMessage({ id, name, args }),
      (error) => this.fail(error),
    );
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** Chooses who hears what it says on a channel, in the course of a call. */
  on<C extends keyof Channels>(channel: C, listener: (message: Channels[C]) => void): void {
    this.listeners.set(channel, listener);
  }

  /** No call that is under way is answered. */
  close(): void {
    void this.worker?.then((worker) => worker.terminate());
    this.onClose();
  }

  private async start(): Promise<Worker> {
    const module = await compiled();
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data: { id, result, error, emitted } }) => {
      if (emitted) this.listeners.get(emitted[0])?.(emitted[1] as never);
      else if (error === undefined) this.waiting.get(id)?.resolve(result as never);
      else this.waiting.get(id)?.reject(new Error(error));
      this.waiting.delete(id);
    };
    worker.onerror = () => this.fail(new Error("the engine could not be loaded"));
    worker.postMessage(module);
    return worker;
  }

  private fail(error: Error): void {
    for (const { reject } of this.waiting.values()) reject(error);
    this.waiting.clear();
    this.worker = undefined;
  }
}

/** A game in progress has a worker to itself, so that no review runs down its clock. */
export const opponent = new Engine();
export const coach = new Engine();
/** It reads and merges what is stored, and never searches, so that nothing waits to be saved. */
export const librarian = new Engine();
