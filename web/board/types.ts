// What `engine/src/view` sends. Every move comes with the position after it.

export type Side = "White" | "Black";

export interface Diagram {
  /** A FEN's first field. */
  board: string;
  turn: Side;
  /** The square of a king in check. */
  check?: string;
  /** White's winning chances, in points of 100. */
  chances?: number;
}

export interface Move extends Diagram {
  /** `12.` or `12...` */
  number: string;
  san: string;
  /** A null move has no squares. */
  from?: string;
  to?: string;
  /** Where castling leaves the rook. */
  rookTo?: string;
  /** Such as `blunder`, whose sign is `??`. */
  mark?: string;
  sign?: string;
  glyphs?: number[];
  evaluation?: string | null;
  remark?: string;
  /** Only an error has these: the points of 100 that it gave away, and the two halves of its remark. */
  loss?: number;
  fault?: string | null;
  advice?: string | null;
  better?: Move[];
  refutation?: Move[];
}

/** A legal move. */
export interface Choice extends Move {
  /** Where its man may be put down to make it. */
  targets: string[];
  solves?: boolean;
}

/** As in PGN. */
export type Entry = Move | { comment: string } | { variation: Entry[] };

export interface Performance {
  name: string;
  rating: string | null;
  accuracy: string | null;
}

export interface ReviewedGame {
  heading: string;
  details: string[];
  players: [Performance, Performance];
  tallies: { mark: string; sign: string; counts: number[] }[];
  fen: string;
  start: Diagram;
  line: Entry[];
  moments: { ply: number; choices: Choice[] }[];
}
