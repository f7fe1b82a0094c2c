// The evaluation graph: the higher the white area reaches, the better White's chances.

import { fill, svg } from "./dom.ts";
import { nameOf } from "./moves.ts";
import type { Place } from "./tree.ts";

/** A tap this many pixels from a dot means that dot. */
const REACH = 14;
const MARGIN = 8;

/** The costliest error among some moves. */
function worstOf(places: Place[]): Place | undefined {
  const loss = (place: Place) => place.verdict?.error?.loss ?? 0;
  return places.filter((place) => place.verdict?.error).sort((one, other) => loss(other) - loss(one))[0];
}

export class Graph {
  readonly element = svg("svg", { class: "graph", role: "img" });
  private readonly cursor = svg("path", { class: "cursor" });
  private mainLine: Place[] = [];
  private firstChances = 50;
  private current: Place | undefined;
  private size = { width: 0, height: 0 };

  constructor(onChoose: (place: Place) => void) {
    new ResizeObserver(([entry]) => {
      this.size = entry?.contentRect ?? this.size;
      this.draw();
    }).observe(this.element);
    this.element.onclick = (event) => {
      const place = this.placeAt(event);
      if (place) onChoose(place);
    };
  }

  /** `mainLine` is the start and each move of the game. */
  show(mainLine: Place[], firstChances: number): void {
    this.mainLine = mainLine;
    this.firstChances = firstChances;
    this.draw();
  }

  /** Marks one of them. */
  point(current: Place | undefined): void {
    this.current = current;
    const x = this.points().find(({ place }) => place === current)?.x ?? 0;
    this.cursor.setAttribute("d", `M${x} 0V${this.size.height}`);
  }

  private points() {
    const { width, height } = this.size;
    const step = (width - 2 * MARGIN) / Math.max(this.mainLine.length - 1, 1);
    const level = (chances = this.firstChances) => MARGIN + (height - 2 * MARGIN) * (1 - chances / 100);
    return this.mainLine.map((place, ply) => ({ place, x: MARGIN + ply * step, y: level(place.verdict?.chances) }));
  }

  private placeAt({ clientX, clientY }: MouseEvent): Place | undefined {
    const { left, top } = this.element.getBoundingClientRect();
    const offsets = this.points().map(({ place, x, y }) => ({ place, x: clientX - left - x, y: clientY - top - y }));
    const dots = offsets.filter(({ place, x, y }) => place.badge && Math.hypot(x, y) <= REACH);
    dots.sort((one, other) => Math.hypot(one.x, one.y) - Math.hypot(other.x, other.y));
    offsets.sort((one, other) => Math.abs(one.x) - Math.abs(other.x));
    return (dots[0] ?? offsets[0])?.place;
  }

  private draw(): void {
    const { width, height } = this.size;
    const points = this.points();
    const worst = worstOf(this.mainLine);
    const verdict = worst ? `Worst: ${nameOf(worst)}` : "";
    const outline = points.map(({ x, y }) => `L${x} ${y}`).join("");
    const dots = points.flatMap(({ place, x, y }) => {
      if (!place.badge) return [];
      const attributes = { cx: x, cy: y, r: place === worst ? 7 : 4.5, "data-mark": place.badge.kind };
      const dot = svg("circle", attributes, svg("title", {}, nameOf(place)));
      if (place !== worst) return [dot];
      const side = x < width / 2 ? { x: x + 12 } : { x: x - 12, "text-anchor": "end" };
      const level = y < height / 2 ? { y: height - 10 } : { y: 18, class: "on-black" };
      return [dot, svg("text", { ...side, ...level }, verdict)];
    });
    this.element.ariaLabel = `White's winning chances through the game. ${verdict}`;
    fill(
      this.element,
      svg("path", { d: `M0 ${height}V${points[0]?.y ?? 0}${outline}H${width}V${height}z`, class: "area" }),
      svg("path", { d: `M0 ${height / 2}H${width}`, class: "level" }),
      this.cursor,
      ...dots,
    );
    this.point(this.current);
  }
}
