// What is drawn over the squares: coordinates, arrows, rings and a move's mark.

import type { Badge, Drawing, Shape, Step } from "#types";
import { fill, svg } from "./dom.ts";
import { FILES, SQUARES, UNIT } from "./pieces.ts";

/** The coach's or the user's. With two squares it is an arrow, and otherwise a ring. */
export type Sketch = Drawing | Shape;

export function arrow(step: Step | undefined, kind: Drawing["kind"]): Drawing[] {
  return step?.from && step.to ? [{ kind, from: step.from, to: step.to }] : [];
}

export class Overlay {
  private readonly coordinates = svg("g");
  private readonly sketches = svg("g");
  readonly element = svg(
    "svg",
    { viewBox: `0 0 ${8 * UNIT} ${8 * UNIT}`, class: "overlay", "aria-hidden": "true" },
    this.coordinates,
    this.sketches,
  );
  private order = SQUARES;
  /** What is drawn, as text to compare. */
  private drawn = "";

  /** `order` has the squares from the top left. */
  arrange(order: string[]): void {
    this.order = order;
    this.drawn = "";
    const label = (text: string, x: number, y: number) => svg("text", { x, y, class: "coordinate" }, text);
    const labels = [...FILES].flatMap((file, index) => {
      const { x, y } = this.centre(file + (index + 1));
      return [label(file, x + 36, 8 * UNIT - 5), label(String(index + 1), 3, y - 32)];
    });
    fill(this.coordinates, ...labels);
  }

  draw(sketches: Sketch[], mark?: { badge: Badge; square: string }): void {
    const wanted = JSON.stringify([sketches, mark]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    const badge = mark && this.badge(mark.badge, mark.square, sketches);
    fill(this.sketches, ...sketches.map((sketch) => this.sketch(sketch)), badge);
  }

  centre(square: string): { x: number; y: number } {
    const index = this.order.indexOf(square);
    return { x: ((index % 8) + 0.5) * UNIT, y: ((index >> 3) + 0.5) * UNIT };
  }

  private sketch({ kind, from, to }: Sketch): SVGElement {
    const end = this.centre(to);
    if (!from || from === to) {
      return svg("circle", { cx: end.x, cy: end.y, r: 44, class: `ring ${kind}`, "data-at": to });
    }
    const start = this.centre(from);
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    return svg("path", {
      d: `M25 -8H${length - 45}v-16L${length - 8} 0L${length - 45} 24v-16H25z`,
      transform: `translate(${start.x} ${start.y}) rotate(${degrees})`,
      class: `arrow ${kind}`,
      "data-at": from + to,
    });
  }

  private badge({ kind, sign }: Badge, square: string, sketches: Sketch[]): SVGElement {
    const { x, y } = this.centre(square);
    // It must not hide the head of an arrow.
    const isCrossed = sketches.some(({ from, to }) => from && to === square && this.centre(from).x > x);
    const transform = `translate(${x + (isCrossed ? -29 : 29)} ${y - 29})`;
    return svg(
      "g",
      { transform, class: "badge", "data-mark": kind },
      svg("circle", { r: 20 }),
      svg("text", { y: 8 }, sign),
    );
  }
}
