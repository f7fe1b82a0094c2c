// The ways to move pieces on the board: by the legal moves, or ahead of one's turn.

import type { Choice, Premoves, Side } from "#types";
import type { Board, Hand } from "./board.ts";
import { piecesOf, sideOf } from "./pieces.ts";

const PROMOTIONS = "qrbn";

/** The legal moves between two squares. There are several if a pawn promotes, and then the queen's is first. */
export function choicesBetween(choices: Choice[], from: string, to: string): Choice[] {
  const moves = choices.filter((choice) => choice.from === from && choice.targets.includes(to));
  const rank = (move: Choice) => PROMOTIONS.indexOf(piecesOf(move.board).get(to)?.toLowerCase() ?? "");
  return moves.sort((one, other) => rank(one) - rank(other));
}

/** `onIllegal` gets squares such as `e2e5`. */
export function legalHand(
  board: Board,
  turn: Side,
  choices: Choice[],
  onMove: (choice: Choice) => void,
  onIllegal?: (squares: string) => void,
): Hand {
  return {
    lifts: (piece) => sideOf(piece) === turn,
    targets: (from) => choices.flatMap((choice) => (choice.from === from ? choice.targets : [])),
    drop(from, to) {
      const moves = choicesBetween(choices, from, to);
      if (moves.length <= 1) return moves[0] ? onMove(moves[0]) : onIllegal?.(from + to);
      const promotions = new Map(moves.map((move) => [piecesOf(move.board).get(to) ?? "", move]));
      board.offer([...promotions.keys()], (piece) => onMove(promotions.get(piece) as Choice));
    },
  };
}

/** `onPremove` gets the two squares, or nothing if the piece could never go there. */
export function premoveHand(side: Side, premoves: Premoves[], onPremove: (squares?: [string, string]) => void): Hand {
  const targets = (from: string) => premoves.find((moves) => moves.from === from)?.targets ?? [];
  return {
    lifts: (piece) => sideOf(piece) === side,
    targets,
    drop: (from, to) => onPremove(targets(from).includes(to) ? [from, to] : undefined),
  };
}
