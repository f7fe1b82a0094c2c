// The typed commands that concern only the screen. The coached game takes all the others.

import type { GameView } from "../board/game-view.ts";
import { piecesOf, roleOf } from "../board/pieces.ts";
import { download } from "./notices.ts";

const HELP = `Type a move, such as Nf3, g1f3 or “knight to f3”, or a command.
Ask the coach: hint, why, why Nc3, threats, eval, moves, coach.
The game: undo, draw, resign, flip, board, fen, pgn, save.
After it: moments, retry, review, new.`;

/** Returns what to say, which may be empty; or nothing, if the line is no such command. */
export function obey(line: string, view: GameView, review: () => string): string | undefined {
  const [word = "", ...rest] = line.trim().split(/\s+/);
  const argument = rest.join(" ");
  if (view.current !== view.home && ["board", "fen", "moves"].includes(word.toLowerCase())) view.go(view.home);
  switch (word.toLowerCase()) {
    case "help":
    case "?":
      return HELP;
    case "board":
      return "";
    case "flip":
      view.layout.flip.action();
      return "";
    case "fen":
      return view.fen;
    case "pgn":
      return view.pgn.trim();
    case "moves":
      return legalMoves(view, argument.toLowerCase());
    case "save":
      download(argument || "game.pgn", view.pgn);
      return "";
    case "review":
      return review();
    case "quit":
    case "exit":
      return "The game is kept, so you can close this tab at any time.";
    default:
      return undefined;
  }
}

/** Those from a square, of a kind of piece, or else all. */
function legalMoves({ choices, current }: GameView, name: string): string {
  const pieces = piecesOf(current.position.board);
  const wanted = choices.filter(({ from = "" }) => !name || [from, roleOf(pieces.get(from) ?? "")].includes(name));
  return wanted.map(({ san }) => san).join(" ") || "There is no such move.";
}
