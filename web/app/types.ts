// What `web/src` sends, beyond the shared parts' types.

import type { Drawing } from "../board/board.ts";
import type { Choice, Diagram, Move, ReviewedGame } from "../board/types.ts";

/** A game in the list. */
export interface Listed {
  pgn: string;
  heading: string;
  details: string[];
}

/** Moves from a position. */
export interface MoveList {
  fen: string;
  start: Diagram;
  moves: Move[];
}

export interface Preferences {
  coach: boolean;
  pace: boolean;
}

export interface Setup extends Preferences {
  level: number;
  side: string;
  clock: string;
  opening: string;
  fen: string;
  chess960: boolean;
}

export interface News {
  kind: "newGame" | "turn" | "refusal" | "ending" | "aside" | "verdict" | "note";
  text?: string;
  move?: Move;
  drawings?: Drawing[];
}

export interface Seat {
  /** The engine's; a person has none. */
  level: number | null;
  /** In pawns of material. */
  lead: number;
  /** In milliseconds. */
  time: number | null;
  isRunning: boolean;
}

/** How a coached game stands. */
export interface Standing extends Listed, MoveList {
  news: News[];
  awaiting: "Move" | "Engine" | "TakeBack" | "DrawAnswer" | "Attempt" | "Nothing";
  /** The milliseconds until it should be told to proceed. */
  dueIn: number | null;
  choices: Choice[] | null;
  seats: [Seat, Seat];
  coach: boolean;
  nextLevel: number;
}

export interface Reviewed {
  /** Annotated. */
  pgn: string;
  game: ReviewedGame;
}

/** An error has been tried as a puzzle. */
export interface PuzzleProgress {
  share: number;
  /** Empty if it makes none. */
  pgn: string;
}

export interface Counts {
  total: number;
  due: number;
  nextDue: string | null;
}

export interface Question {
  text: string;
  title: string | null;
  fen: string;
  start: Diagram;
  choices: Choice[];
  /** The error of the game. */
  played: Move | null;
}

export interface Reply {
  text: string;
  move: Move;
  solution: Move[] | null;
}
