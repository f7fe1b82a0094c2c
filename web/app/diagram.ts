// A small picture of a position in which a player went wrong, with the move in red and a better one in green.

import type { Example } from "#types";
import { html } from "../board/dom.ts";
import { Overlay } from "../board/overlay.ts";
import { figure, piecesOf, SQUARES } from "../board/pieces.ts";

export function diagram({ fen, side, played, better }: Example): HTMLElement {
  const order = side === "White" ? SQUARES : SQUARES.toReversed();
  const pieces = [...piecesOf(fen.split(" ")[0] ?? "")].map(([square, letter]) => {
    const [piece, index] = [figure(letter), order.indexOf(square)];
    piece.style.translate = `${100 * (index % 8)}% ${100 * (index >> 3)}%`;
    return piece;
  });
  const overlay = new Overlay();
  overlay.arrange(order);
  const arrow = (kind: "good" | "bad", move: Example["played"]) =>
    move ? [{ kind, from: move.from, to: move.to }] : [];
  overlay.draw([...arrow("bad", played), ...arrow("good", better)]);
  return html("span", { class: "diagram", "aria-hidden": "true" }, ...pieces, overlay.element);
}
