// Moves as text to click on: one alone, a line, and the list of a whole game.

import { button, fill, html } from "./dom.ts";
import { type Item, Place, type Tree } from "./tree.ts";
import type { Move } from "./types.ts";

/** The Informator signs of the commoner glyphs (NAGs). */
// biome-ignore format: a table
const SIGNS: Record<number, string> = {
  7: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+", 22: "⨀", 23: "⨀",
  32: "⟳", 33: "⟳", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=∞", 45: "=∞", 132: "⇆", 133: "⇆",
  138: "⊕", 139: "⊕", 140: "∆", 146: "N",
};

/** "21. Ra3??". A move of Black's goes without its number unless that is asked for. */
export function nameOf(move: Move, withNumber = true): string {
  const number = withNumber || move.turn === "Black" ? `${move.number} ` : "";
  const glyphs = (move.glyphs ?? []).map((glyph) => ` ${SIGNS[glyph] ?? `$${glyph}`}`);
  return number + move.san + (move.sign ?? "") + glyphs.join("");
}

/** It is no tab stop: the arrow keys step from move to move. */
export function moveButton(move: Move, withNumber: boolean, action: () => void): HTMLButtonElement {
  return button(nameOf(move, withNumber), action, { class: "move", tabindex: -1, "data-mark": move.mark });
}

/** A titled line, of which the first move is a tab stop. `lit` is on the board. */
export function lineOf(title: string, kind: string, moves: Move[], show: (index: number) => void, lit?: Move) {
  const buttons = moves.flatMap((move, index) => {
    const element = moveButton(move, index === 0, () => show(index));
    if (index === 0) element.tabIndex = 0;
    if (move === lit) element.ariaCurrent = "true";
    return [" ", element];
  });
  return moves.length > 0 && html("p", { class: `line ${kind}` }, html("b", {}, title), ...buttons);
}

/** The coach's lines about a move. */
export function linesOf(move: Move, show: (line: "better" | "refutation", index: number) => void, lit?: Move) {
  return [
    lineOf("Refutation", "bad", move.refutation ?? [], (index) => show("refutation", index), lit),
    lineOf("Better", "good", move.better ?? [], (index) => show("better", index), lit),
  ];
}

export class MoveList {
  readonly element = html("div", { class: "card moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  private buttons = new Map<Place, HTMLElement>();
  private lit: HTMLElement | undefined;

  constructor(private readonly onChoose: (place: Place) => void) {}

  show(tree: Tree): void {
    this.buttons = new Map();
    this.append(fill(this.element), tree.items);
    if (tree.items.length === 0) this.element.append(html("span", { class: "faint" }, "No moves yet."));
  }

  /** Lights a move, and scrolls the list to it without scrolling anything else. */
  light(place: Place): void {
    this.lit?.removeAttribute("aria-current");
    this.lit = this.buttons.get(place.owner ?? place);
    this.lit?.setAttribute("aria-current", "true");
    const { scrollTop, clientHeight } = this.element;
    const offset = (this.lit?.offsetTop ?? 0) - scrollTop;
    if (offset < 0 || offset > clientHeight - 30) this.element.scrollTop += offset - clientHeight / 3;
  }

  private append(parent: HTMLElement, items: Item[]): HTMLElement {
    let needsNumber = true;
    for (const item of items) {
      if ("variation" in item) {
        parent.append(this.append(html("div", { class: "variation" }), item.variation));
      } else if ("comment" in item) {
        parent.append(html("span", { class: "comment" }, item.comment), " ");
      } else if (item.move) {
        const element = moveButton(item.move, needsNumber, () => this.onChoose(item));
        this.buttons.set(item, element);
        parent.append(element, " ");
      }
      needsNumber = !(item instanceof Place);
    }
    return parent;
  }
}
