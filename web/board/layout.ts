// The layout of every screen with a board. The board, its controls and the remark fit together at any size,
// and the pane has everything else.

import type { Diagram, Side } from "#types";
import { Board } from "./board.ts";
import type { Control } from "./controls.ts";
import { type Child, fill, html } from "./dom.ts";
import { figure, opposite, pieceName, SIDES, sideOf } from "./pieces.ts";

/** A player's name, captured pieces and clock. */
class Plate {
  readonly name = html("b");
  readonly captured = html("span", { class: "captured" });
  readonly details = html("span", { class: "figures" });
  readonly element = html("div", { class: "plate" }, this.name, this.captured, this.details);
}

export class Layout {
  readonly board = new Board();
  readonly controls = html("div", { class: "controls" });
  readonly pane = html("div", { class: "pane" });
  readonly element: HTMLElement;
  readonly flip: Control = {
    label: "Flip",
    icon: "flip",
    key: "f",
    action: () => {
      this.face(this.board.isFlipped ? "White" : "Black");
      this.onFlip?.();
    },
  };
  /** The user has turned the board round. */
  onFlip: (() => void) | undefined;
  private readonly plates = { White: new Plate(), Black: new Plate() };
  private readonly bar = html("div", { class: "bar", role: "img", hidden: "" }, html("div"));
  private readonly table = html("div", { class: "table" }, html("div", { class: "top" }, this.board.element, this.bar));

  constructor(remark: HTMLElement) {
    this.element = html("div", { class: "layout" }, this.table, this.controls, remark, this.pane);
    for (const side of SIDES) this.label(side, side);
    this.face("White");
  }

  /** Puts a side nearest the reader. */
  face(side: Side): void {
    this.board.turn(side === "Black");
    this.table.dataset.facing = side;
    this.table.prepend(this.plates[opposite(side)].element);
    this.table.append(this.plates[side].element);
  }

  label(side: Side, name: Child, ...details: Child[]): void {
    fill(this.plates[side].name, name).className = side;
    fill(this.plates[side].details, ...details);
  }

  /** Beside each name, the pieces that it has won and not given back, and its lead in pawns. */
  showMaterial({ surplus = "", lead = 0 }: Diagram): void {
    for (const side of SIDES) {
      const { captured } = this.plates[side];
      const swap = (piece: string) => (side === "White" ? piece.toLowerCase() : piece.toUpperCase());
      const won = [...surplus].filter((piece) => sideOf(piece) === side).map(swap);
      const ahead = side === "White" ? lead : -lead;
      const label = [...won.map(pieceName), ahead > 0 && `+${ahead}`].filter(Boolean).join(", ");
      if (label === (captured.ariaLabel ?? "")) continue;
      fill(captured, ...won.map(figure), ahead > 0 && `+${ahead}`);
      Object.assign(captured, { role: label ? "img" : null, ariaLabel: label || null });
    }
  }

  /** While White's chances are not known the bar is blank, or keeps its level if they are `awaited`. */
  showBar(isShown: boolean, chances?: number, isAwaited = false): void {
    this.bar.hidden = !isShown;
    if (chances !== undefined) this.bar.style.setProperty("--share", String(chances / 100));
    if (chances !== undefined || !isAwaited) this.bar.classList.toggle("blank", chances === undefined);
    this.bar.ariaLabel = `White's winning chances are ${chances === undefined ? "not known yet" : `${chances}%`}`;
  }
}
