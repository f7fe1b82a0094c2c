// Moves as text to click on, and the list of a whole tree.

import { button, type Child, fill, html, patch } from "./dom.ts";
import type { Place, Tree } from "./tree.ts";

/** The Informator signs of the commoner glyphs (NAGs). */
// biome-ignore format: a table
const SIGNS: Record<number, string> = {
  7: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+", 22: "⨀", 23: "⨀",
  32: "⟳", 33: "⟳", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=∞", 45: "=∞", 132: "⇆", 133: "⇆",
  138: "⊕", 139: "⊕", 140: "∆", 146: "N",
};

const isWhites = (place: Place) => place.position.turn === "Black";

/** "21. Ra3??", or without the number. */
export function nameOf({ step, badge, node }: Place, withNumber = true): string {
  const glyphs = (node?.glyphs ?? []).map((glyph) => ` ${SIGNS[glyph] ?? `$${glyph}`}`);
  return step ? (withNumber ? `${step.number} ` : "") + step.san + (badge?.sign ?? "") + glyphs.join("") : "Start";
}

/** A score with its sign. */
export function signed(evaluation: string | null | undefined): string {
  return Number(evaluation) > 0 ? `+${evaluation}` : (evaluation ?? "");
}

/** A clock's time, to the second. */
export function timeText(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (number: number) => String(number % 60).padStart(2, "0");
  return minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/** It is no tab stop, since the arrow keys step from move to move. In a line, Black's moves need no number. */
export function moveButton(place: Place, isFirst: boolean, action: () => void): HTMLButtonElement {
  const attributes = { class: "move", tabindex: -1, "data-mark": place.badge?.kind };
  return button(nameOf(place, isFirst || isWhites(place)), action, attributes);
}

/** A titled row of moves, of which the first is a tab stop. */
export function strip(title: string, kind: string, buttons: HTMLElement[]): HTMLElement {
  if (buttons[0]) buttons[0].tabIndex = 0;
  return html("p", { class: `line ${kind}` }, html("b", {}, title), ...buttons);
}

/** The main line in two columns, with comments and variations between its rows. */
export class MoveList {
  readonly element = html("div", { class: "card moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  private tree: Tree | undefined;
  private lit: HTMLElement | null = null;

  constructor(private readonly onChoose: (place: Place) => void) {}

  show(tree: Tree): void {
    const parts: HTMLElement[] = [];
    let row: HTMLElement | undefined;
    this.tree = tree;
    this.lit?.removeAttribute("aria-current");
    for (const place of tree.mainLine) {
      if (place.step) {
        if (!row || isWhites(place)) {
          const number = html("span", { class: "number" }, String(Number.parseInt(place.step.number, 10)));
          row = html("div", { class: "pair" }, number, !isWhites(place) && html("span", { class: "gap" }, "…"));
          parts.push(row);
        }
        row.append(this.cell(place));
      }
      const others = place.previous?.children.filter((other) => other !== place) ?? [];
      const lines = [...others, ...(place === tree.end ? place.children : [])];
      const asides = [comment(place.node?.comment), ...lines.map((first) => this.variation(first))].filter(Boolean);
      if (asides.length === 0) continue;
      parts.push(html("div", { class: "asides" }, ...asides));
      row = undefined;
    }
    patch(this.element, parts.length > 0 ? parts : [html("p", { class: "faint" }, "No moves yet.")]);
  }

  /** Lights a move, and scrolls the list to it without scrolling anything else. */
  light(place: Place): void {
    this.lit?.removeAttribute("aria-current");
    this.lit = this.element.querySelector(`[data-node="${(place.owner ?? place).node?.id}"]`);
    this.lit?.setAttribute("aria-current", "true");
    // By then the page is laid out once for all that has changed.
    requestAnimationFrame(() => {
      const { scrollTop, clientHeight } = this.element;
      const offset = (this.lit?.offsetTop ?? 0) - scrollTop;
      const isInSight = offset >= 0 && offset + (this.lit?.offsetHeight ?? 0) <= clientHeight;
      if (!isInSight) this.element.scrollTop += offset - clientHeight / 3;
    });
  }

  private cell(place: Place): HTMLElement {
    const { node, verdict } = place;
    const figure = node?.clock === undefined ? signed(verdict?.evaluation) : timeText(node.clock);
    const cell = fill(this.button(place, true), nameOf(place, false), html("small", {}, figure));
    cell.ariaLabel = nameOf(place);
    return cell;
  }

  /** A button may outlast its tree, so it knows its place only by number. */
  private button(place: Place, isFirst: boolean): HTMLElement {
    const id = place.node?.id ?? 0;
    const element = moveButton(place, isFirst, () => this.tree && this.onChoose(this.tree.at(id)));
    element.dataset.node = String(id);
    return element;
  }

  private variation(first: Place): HTMLElement {
    const parts: Child[] = [];
    let needsNumber = true;
    for (let place: Place | undefined = first; place; place = place.children[0]) {
      const others: Place[] = place === first ? [] : (place.previous?.children.slice(1) ?? []);
      const asides: Child[] = [comment(place.node?.comment), ...others.map((other) => this.variation(other))];
      parts.push(comment(place.node?.preface), this.button(place, needsNumber), ...asides);
      needsNumber = asides.some(Boolean);
    }
    return html("div", { class: "variation" }, ...parts);
  }
}

function comment(text: string | undefined): Child {
  return text && html("span", { class: "comment" }, text);
}
