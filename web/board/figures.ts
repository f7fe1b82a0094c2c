// The pieces, in a layer of their own over the squares. One that moves keeps its element, so nothing is laid out anew.

import { html } from "./dom.ts";
import { figure, SQUARES } from "./pieces.ts";

export class Figures {
  readonly element = html("div", { class: "pieces" });
  private readonly standing = new Map<string, { piece: string; element: SVGElement }>();
  private order = SQUARES;

  /** `order` has the squares from the top left. */
  arrange(order: string[]): void {
    this.order = order;
    for (const [square, { element }] of this.standing) this.put(element, square);
  }

  show(pieces: Map<string, string>): void {
    const lifted = [...this.standing].filter(([square, { piece }]) => pieces.get(square) !== piece);
    for (const [square] of lifted) this.standing.delete(square);
    for (const [square, piece] of pieces) {
      if (this.standing.has(square)) continue;
      const index = lifted.findIndex(([, other]) => other.piece === piece);
      const element =
        (index >= 0 && lifted.splice(index, 1)[0]?.[1].element) || this.element.appendChild(figure(piece));
      this.standing.set(square, { piece, element });
      this.put(element, square);
    }
    for (const [, { element }] of lifted) element.remove();
  }

  on(square: string): SVGElement | undefined {
    return this.standing.get(square)?.element;
  }

  private put(element: SVGElement, square: string): void {
    const index = this.order.indexOf(square);
    element.style.cssText = `transform: translate(${100 * (index % 8)}%, ${100 * (index >> 3)}%)`;
  }
}
