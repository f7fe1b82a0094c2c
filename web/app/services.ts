// What the page can ask of the engine. It runs in a worker, and each has one of everything.

import * as wasm from "#wasm";
import type { Counts, Listed, Preferences, Question, Reply, Reviewed, Setup, Standing } from "./types.ts";

let play: wasm.Play | undefined;
let review: wasm.GameReview | undefined;
let drill: wasm.Drill | undefined;

function seat(next: wasm.Play): Standing {
  play?.free();
  play = next;
  return standing();
}

function standing(): Standing {
  if (!play) throw new Error("no game has begun");
  return JSON.parse(play.report());
}

function begunDrill(): wasm.Drill {
  if (!drill) throw new Error("no puzzle has begun");
  return drill;
}

export const services = {
  openingNames: wasm.opening_names,

  begin({ coach, pace, ...setup }: Setup): Standing {
    return seat(wasm.Play.begin(Object.assign(new wasm.Setup(), setup), coach, pace));
  },

  resume(pgn: string, { coach, pace }: Preferences): Standing {
    return seat(wasm.Play.resume(pgn, coach, pace));
  },

  request(line: string): Standing {
    play?.request(line);
    return standing();
  },

  proceed(): Standing {
    play?.proceed();
    return standing();
  },

  readGames(file: Uint8Array): { games: Listed[]; warnings: string[] } {
    return JSON.parse(wasm.read_games(file));
  },

  beginReview(pgn: string, isQuick: boolean): void {
    const next = new wasm.GameReview(pgn, isQuick);
    review?.free();
    review = next;
  },

  /** The share that is done, or at last the review. */
  stepReview(): number | Reviewed {
    const result = review?.step();
    return result ? JSON.parse(result) : (review?.progress() ?? 0);
  },

  report: wasm.report,
  setPuzzles: wasm.set_puzzles,

  addPuzzles(deck: string, file: Uint8Array): { pgn: string; added: number; known: number; warnings: string[] } {
    return JSON.parse(wasm.add_puzzles(deck, file));
  },

  countPuzzles: (deck: string): Counts => JSON.parse(wasm.count_puzzles(deck)),

  beginDrill(deck: string): Question {
    drill = new wasm.Drill(deck);
    return JSON.parse(drill.question());
  },

  attempt: (move: string): Reply => JSON.parse(begunDrill().attempt(move)),
  giveUp: (): Reply => JSON.parse(begunDrill().answer()),
  drillHint: (): { text: string; square: string } => JSON.parse(begunDrill().hint()),
  recordDrill: (deck: string): { pgn: string; due: string | null } => JSON.parse(begunDrill().record(deck)),
};

export type Services = typeof services;
