// Pieces and squares. A piece is its FEN letter, and a square its name.

import type { Side } from "#types";
import { svg } from "./dom.ts";

export const SIDES = ["White", "Black"] as const;
export const FILES = "abcdefgh";
/** In a FEN's order. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));
/** A square's side in the drawings. */
export const UNIT = 100;
const ROLES: Record<string, string> = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

export function opposite(side: Side): Side {
  return side === "White" ? "Black" : "White";
}

/** The piece on each square that has one, from a FEN's first field. */
export function piecesOf(board: string): Map<string, string> {
  const letters = board.replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(Number(gap)));
  const entries = SQUARES.map((square, index) => [square, letters.charAt(index)] as const);
  return new Map(entries.filter(([, piece]) => piece !== " "));
}

/** The reverse of `piecesOf`. */
export function boardOf(pieces: Map<string, string>): string {
  const ranks = [..."87654321"].map((rank) => [...FILES].map((file) => pieces.get(file + rank) ?? " ").join(""));
  return ranks.join("/").replace(/ +/g, (gap) => String(gap.length));
}

export function sideOf(piece: string): Side {
  return piece === piece.toUpperCase() ? "White" : "Black";
}

export function roleOf(piece: string): string {
  return ROLES[piece.toLowerCase()] ?? "";
}

export function pieceName(piece: string): string {
  return `${sideOf(piece).toLowerCase()} ${roleOf(piece)}`;
}

export function figure(piece: string): SVGElement {
  const attributes = { viewBox: `0 0 ${UNIT} ${UNIT}`, class: `piece ${sideOf(piece)}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#piece-${piece.toLowerCase()}` }));
}
