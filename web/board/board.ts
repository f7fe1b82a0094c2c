// The board. It knows no rules: positions and legal moves come ready made.

import { button, fill, html, svg } from "./dom.ts";
import type { Choice, Diagram, Move } from "./types.ts";

const FILES = "abcdefgh";
const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));
const ROLES: Record<string, string> = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
/** Columns and rows. */
const KEY_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A square's side in the drawings. */
const UNIT = 100;
const SLIDE_MILLISECONDS = 160;

export interface Drawing {
  kind: "good" | "bad" | "note";
  /** With `from` it is an arrow, and otherwise a ring. */
  from?: string | undefined;
  to?: string | undefined;
}

export interface Scene {
  position: Diagram | Move;
  drawings?: Drawing[];
  /** The legal moves, if the men may be moved. */
  choices?: Choice[] | undefined;
}

export function arrow(move: Move | undefined, kind: Drawing["kind"]): Drawing[] {
  return move ? [{ kind, from: move.from, to: move.to }] : [];
}

/** A move with its better alternative and its refutation. */
export function sceneOf(position: Diagram | Move): Scene {
  const { better, refutation } = position as Partial<Move>;
  return { position, drawings: [...arrow(better?.[0], "good"), ...arrow(refutation?.[0], "bad")] };
}

/** The FEN letter on each square that has a man. */
function menOf({ board }: Diagram): Map<string, string> {
  const letters = board.replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(Number(gap)));
  return new Map(
    SQUARES.map((square, index) => [square, letters.charAt(index)] as const).filter(([, man]) => man !== " "),
  );
}

function sideOf(man: string): string {
  return man === man.toUpperCase() ? "White" : "Black";
}

function nameOf(man: string): string {
  return `${sideOf(man).toLowerCase()} ${ROLES[man.toLowerCase()]}`;
}

function figure(man: string): SVGElement {
  const attributes = { viewBox: `0 0 ${UNIT} ${UNIT}`, class: `man ${sideOf(man)}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#man-${man.toLowerCase()}` }));
}

export class Board {
  /** A legal move has been made. */
  onMove = (_choice: Choice) => {};
  /** A man has been put where it cannot go, as in `e2e5`. */
  onIllegal = (_squares: string) => {};
  /** It has been touched while the men may not be moved. */
  onIdle = () => {};

  readonly element = html("div", { class: "board", role: "group", "aria-label": "Board" });
  private readonly squares = new Map(SQUARES.map((square) => [square, this.makeSquare(square)]));
  private readonly overlay = svg("svg", {
    viewBox: `0 0 ${8 * UNIT} ${8 * UNIT}`,
    class: "overlay",
    "aria-hidden": "true",
  });
  private readonly promotions = html("div", { class: "promotions", role: "group", "aria-label": "Promote to" });
  private scene: Scene = { position: { board: "8/8/8/8/8/8/8/8", turn: "White" } };
  private men = new Map<string, string>();
  private order = SQUARES;
  private chosen: string | undefined;
  /** The one square that is a tab stop. */
  private cursor = "e2";
  /** The square that the pointer went down on, and whether its man was chosen already. */
  private drag: { square: string; wasChosen: boolean; hasMoved: boolean } | undefined;

  constructor() {
    this.element.onpointerdown = (event) => this.press(event);
    this.element.onpointermove = (event) => this.carry(event);
    this.element.onpointerup = (event) => this.release(this.squareAt(event));
    this.element.onpointercancel = () => this.release(undefined);
    // A click leaves the focus where it is, so that the arrow keys go on stepping through the game.
    this.element.onmousedown = (event) => event.preventDefault();
    this.element.onkeydown = (event) => this.steer(event);
    this.turn(false);
  }

  get isFlipped(): boolean {
    return this.order !== SQUARES;
  }

  turn(isFlipped: boolean): void {
    if (this.element.hasChildNodes() && isFlipped === this.isFlipped) return;
    this.order = isFlipped ? SQUARES.toReversed() : SQUARES;
    this.cursor = isFlipped ? "e7" : "e2";
    fill(this.element, ...this.order.map((square) => this.squares.get(square)), this.overlay, this.promotions);
    this.draw();
  }

  show(scene: Scene): void {
    const before = this.men;
    const isNew = scene.position.board !== this.scene.position.board;
    const wasCarried = this.drag?.hasMoved;
    if (isNew || !scene.choices) {
      this.chosen = this.drag = undefined;
      fill(this.promotions);
    }
    this.scene = scene;
    this.men = menOf(scene.position);
    this.draw();
    const { from, to } = scene.position as Partial<Move>;
    if (isNew && !wasCarried && from && to && before.get(from) === this.men.get(to)) this.slide(from, to);
  }

  /** Pointers are dealt with as they go down and up, so only a key's or a screen reader's click counts. */
  private makeSquare(square: string): HTMLButtonElement {
    const index = SQUARES.indexOf(square);
    const activate = (event: MouseEvent) => event.detail === 0 && this.touch(square);
    const shade = (index + (index >> 3)) % 2 ? "dark" : "light";
    return button(undefined, activate, { class: `square ${shade}`, "data-square": square });
  }

  private draw(): void {
    const { position, drawings = [], choices } = this.scene;
    const { from, to, rookTo, mark, sign } = position as Partial<Move>;
    const moved = rookTo ? [to, rookTo] : [from, to];
    const targets = choices?.flatMap((choice) => (choice.from === this.chosen ? choice.targets : [])) ?? [];
    for (const [square, element] of this.squares) {
      const man = this.men.get(square) ?? "";
      if (element.dataset.man !== man) fill(element, man && figure(man)).dataset.man = man;
      element.classList.toggle("moved", moved.includes(square));
      element.classList.toggle("check", square === position.check);
      element.classList.toggle("chosen", square === this.chosen);
      element.classList.toggle("target", targets.includes(square));
      element.tabIndex = square === this.cursor ? 0 : -1;
      const state = square === this.chosen ? "chosen" : targets.includes(square) && "legal move";
      element.ariaLabel = [square, man && nameOf(man), state].filter(Boolean).join(", ");
    }
    this.element.classList.toggle("live", Boolean(choices));
    const badge = to && mark && this.badge(to, mark, sign);
    fill(this.overlay, ...this.coordinates(), ...drawings.map((drawing) => this.sketch(drawing)), badge);
  }

  private centre(square: string): { x: number; y: number } {
    const index = this.order.indexOf(square);
    return { x: ((index % 8) + 0.5) * UNIT, y: ((index >> 3) + 0.5) * UNIT };
  }

  private coordinates(): SVGElement[] {
    const label = (text: string, x: number, y: number) => svg("text", { x, y, class: "coordinate" }, text);
    return [...FILES].flatMap((file, index) => {
      const { x, y } = this.centre(file + (index + 1));
      return [label(file, x + 35, 8 * UNIT - 5), label(String(index + 1), 3, y - 31)];
    });
  }

  private sketch({ kind, from, to }: Drawing): SVGElement | undefined {
    if (!to) return undefined;
    const end = this.centre(to);
    if (!from || from === to)
      return svg("circle", { cx: end.x, cy: end.y, r: 44, class: `ring ${kind}`, "data-at": to });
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

  private badge(square: string, mark: string, sign: string | undefined): SVGElement {
    const { x, y } = this.centre(square);
    // It must not hide the head of an arrow.
    const isCrossed = this.scene.drawings?.some(({ from, to }) => from && to === square && this.centre(from).x > x);
    const attributes = {
      transform: `translate(${x + (isCrossed ? -29 : 29)} ${y - 29})`,
      class: "badge",
      "data-mark": mark,
    };
    return svg("g", attributes, svg("circle", { r: 20 }), svg("text", { y: 8 }, sign));
  }

  private figureOn(square: string): SVGElement | null | undefined {
    return this.squares.get(square)?.querySelector("svg");
  }

  private slide(from: string, to: string): void {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const [start, end] = [this.centre(from), this.centre(to)];
    const translate = [`${start.x - end.x}% ${start.y - end.y}%`, "0 0"];
    this.figureOn(to)?.animate({ translate, zIndex: [1, 1] }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
  }

  private squareAt({ clientX, clientY }: PointerEvent): string | undefined {
    const box = this.element.getBoundingClientRect();
    const column = Math.floor((8 * (clientX - box.left)) / box.width);
    const row = Math.floor((8 * (clientY - box.top)) / box.height);
    return column >= 0 && column < 8 ? this.order[8 * row + column] : undefined;
  }

  private press(event: PointerEvent): void {
    const square = this.squareAt(event);
    if (!square || event.button !== 0 || this.promotions.contains(event.target as Node)) return;
    const wasChosen = square === this.chosen;
    if (!wasChosen) this.touch(square);
    if (square !== this.chosen) return;
    this.drag = { square, wasChosen, hasMoved: false };
    this.element.setPointerCapture(event.pointerId);
  }

  private carry({ clientX, clientY }: PointerEvent): void {
    const home = this.drag && this.squares.get(this.drag.square)?.getBoundingClientRect();
    if (!this.drag || !home) return;
    this.drag.hasMoved = true;
    const translate = `${clientX - home.left - home.width / 2}px ${clientY - home.top - home.height / 2}px`;
    Object.assign(this.figureOn(this.drag.square)?.style ?? {}, { translate, zIndex: 2 });
  }

  private release(square: string | undefined): void {
    if (!this.drag) return;
    Object.assign(this.figureOn(this.drag.square)?.style ?? {}, { translate: "", zIndex: "" });
    if (square && (square !== this.drag.square || this.drag.wasChosen)) this.touch(square);
    this.drag = undefined;
  }

  /** Picks a man up, puts it down again, or moves it here. */
  private touch(square: string): void {
    const { choices, position } = this.scene;
    if (!choices) return void this.onIdle();
    const from = this.chosen;
    const moves = choices.filter((choice) => choice.from === from && choice.targets.includes(square));
    const man = this.men.get(square);
    const isOwn = man && sideOf(man) === position.turn;
    this.chosen = isOwn && moves.length === 0 && square !== from ? square : undefined;
    this.cursor = square;
    fill(this.promotions);
    this.draw();
    if (moves.length > 1) this.offerPromotions(moves, square);
    else if (moves[0]) this.onMove(moves[0]);
    else if (from && !isOwn) this.onIllegal(from + square);
  }

  private offerPromotions(moves: Choice[], square: string): void {
    const offer = (role: string) => {
      const move = moves.find((move) => menOf(move).get(square)?.toLowerCase() === role);
      const man = move && menOf(move).get(square);
      const choose = () => {
        if (this.promotions.contains(document.activeElement)) this.squares.get(square)?.focus();
        fill(this.promotions);
        if (move) this.onMove(move);
      };
      const element =
        man && button(figure(man), (event) => event.detail === 0 && choose(), { "aria-label": nameOf(man) });
      // The tap that chose the square ends in a click on whatever has appeared there.
      if (element) element.onpointerdown = (event) => [event.stopPropagation(), choose()];
      return element;
    };
    fill(this.promotions, ...[..."qrbn"].map(offer));
    if (this.element.contains(document.activeElement)) this.promotions.querySelector("button")?.focus();
  }

  private steer(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const index = this.order.indexOf(this.cursor);
    const within = (line: number) => Math.min(Math.max(line, 0), 7);
    this.cursor = this.order[8 * within((index >> 3) + step[1]) + within((index % 8) + step[0])] ?? this.cursor;
    this.draw();
    this.squares.get(this.cursor)?.focus();
  }
}
