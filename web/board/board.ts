// The board. It knows no rules: positions come ready made, and a `Hand` says what may be moved.

import type { Badge, Brush, Diagram, Shape, Step } from "#types";
import { button, fill, html } from "./dom.ts";
import { Figures } from "./figures.ts";
import { Overlay, type Sketch } from "./overlay.ts";
import { figure, pieceName, piecesOf, SQUARES } from "./pieces.ts";

/** Columns and rows. */
const KEY_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** With no key held, with Shift, with Alt, and with both. */
const BRUSHES: Brush[] = ["green", "red", "blue", "yellow"];
const SLIDE_MILLISECONDS = 150;
const SECONDARY_BUTTON = 2;

/** What the user may do with the pieces. */
export interface Hand {
  lifts(piece: string): boolean;
  /** The squares to mark while the piece on a square is held. */
  targets(from: string): string[];
  /** The piece has been put on another square, whether a target or not. */
  drop(from: string, to: string): void;
}

export interface Scene {
  position: Diagram | Step;
  /** The position is drawn ahead of the rest of its scene. */
  isPending?: boolean;
  badge?: Badge | undefined;
  sketches?: Sketch[];
  /** The squares of a move that waits for its turn. */
  premove?: string[] | undefined;
  hand?: Hand | undefined;
  /** A square has been touched, and no piece lifted or dropped. */
  onTouch?: ((square: string) => void) | undefined;
  /** The user has drawn an arrow or a ring. */
  onShape?: ((shape: Shape) => void) | undefined;
}

export class Board {
  readonly element = html("div", { class: "board", role: "group", "aria-label": "Board" });
  /** Whether a plain drag or tap draws, as the secondary button always does. */
  isDrawing = false;
  private readonly squares = new Map(SQUARES.map((square) => [square, this.makeSquare(square)]));
  private readonly figures = new Figures();
  private readonly overlay = new Overlay();
  private readonly promotions = html("div", { class: "promotions", role: "group", "aria-label": "Promote to" });
  private scene: Scene = { position: { board: "8/8/8/8/8/8/8/8", turn: "White" } };
  private pieces = new Map<string, string>();
  private order = SQUARES;
  private chosen: string | undefined;
  /** The one square that is a tab stop. */
  private cursor = "e2";
  /** The square that the pointer went down on, and whether its piece was chosen already. */
  private drag: { square: string; wasChosen: boolean; hasMoved: boolean } | undefined;
  /** The shape that is being drawn. */
  private stroke: Shape | undefined;

  constructor() {
    this.element.onpointerdown = (event) => this.press(event);
    this.element.onpointermove = (event) => this.carry(event);
    this.element.onpointerup = (event) => this.release(this.squareAt(event));
    this.element.onpointercancel = () => this.release(undefined);
    // A click leaves the focus where it is, so that the arrow keys go on stepping through the game.
    this.element.onmousedown = (event) => event.preventDefault();
    this.element.oncontextmenu = (event) => event.preventDefault();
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
    this.overlay.arrange(this.order);
    this.figures.arrange(this.order);
    const squares = html("div", { class: "squares" }, ...this.order.map((square) => this.squares.get(square)));
    fill(this.element, squares, this.figures.element, this.overlay.element, this.promotions);
    this.draw();
  }

  /** A piece that is held stays so while it may be moved. */
  show(scene: Scene): void {
    const [before, was] = [this.pieces, this.scene.position];
    const isNew = scene.position.board !== was.board;
    const wasCarried = this.drag?.hasMoved && !this.chosen;
    this.scene = scene;
    this.pieces = piecesOf(scene.position.board);
    const held = this.chosen && this.pieces.get(this.chosen);
    if (this.chosen && !(held && held === before.get(this.chosen) && scene.hand?.lifts(held))) {
      this.chosen = undefined;
      this.release(undefined);
    }
    this.figures.show(this.pieces);
    if (isNew || !scene.hand) fill(this.promotions);
    this.draw();
    if (!isNew || wasCarried) return;
    const [forward, back] = [scene.position as Partial<Step>, was as Partial<Step>];
    if (!this.slide(before, forward.from, forward.to)) this.slide(before, back.to, back.from);
  }

  focus(): void {
    this.squares.get(this.cursor)?.focus({ preventScroll: true });
  }

  /** Asks which piece a pawn becomes. */
  offer(pieces: string[], choose: (piece: string) => void): void {
    const offer = (piece: string) => {
      const take = () => {
        if (this.promotions.contains(document.activeElement)) this.focus();
        fill(this.promotions);
        choose(piece);
      };
      const element = button(figure(piece), (event) => event.detail === 0 && take(), {
        "aria-label": pieceName(piece),
      });
      // The tap that chose the square ends in a click on whatever has appeared there.
      element.onpointerdown = (event) => [event.stopPropagation(), take()];
      return element;
    };
    fill(this.promotions, ...pieces.map(offer));
    if (this.element.contains(document.activeElement)) this.promotions.querySelector("button")?.focus();
  }

  /** Pointers are dealt with as they go down and up, so only a key's or a screen reader's click counts. */
  private makeSquare(square: string): HTMLButtonElement {
    const index = SQUARES.indexOf(square);
    const activate = (event: MouseEvent) => {
      if (event.detail !== 0) return;
      if (!this.isDrawing) this.touch(square);
      else if (this.stroke) this.release(square);
      else this.trace({ kind: "green", from: square, to: square });
    };
    const shade = (index + (index >> 3)) % 2 ? "dark" : "light";
    return button(undefined, activate, { class: `square ${shade}`, "data-square": square, tabindex: -1 });
  }

  private draw(): void {
    const { position, hand, premove, isPending = false } = this.scene;
    const { from, to, rookTo } = position as Partial<Step>;
    const moved = rookTo ? [to, rookTo] : [from, to];
    const targets = (this.chosen && hand?.targets(this.chosen)) || [];
    for (const [square, element] of this.squares) {
      const piece = this.pieces.get(square) ?? "";
      if (element.dataset.piece !== piece) element.dataset.piece = piece;
      element.classList.toggle("moved", moved.includes(square));
      element.classList.toggle("check", square === position.check);
      element.classList.toggle("chosen", square === this.chosen);
      element.classList.toggle("target", targets.includes(square));
      element.classList.toggle("premove", premove?.includes(square) === true);
      const state = square === this.chosen ? "chosen" : targets.includes(square) && "legal move";
      const label = [square, piece && pieceName(piece), state].filter(Boolean).join(", ");
      const tabIndex = square === this.cursor ? 0 : -1;
      if (element.ariaLabel !== label) element.ariaLabel = label;
      if (element.tabIndex !== tabIndex) element.tabIndex = tabIndex;
    }
    this.element.classList.toggle("pending", isPending);
    // A change of this class restyles every square.
    if (!isPending) this.element.classList.toggle("live", Boolean(hand) || this.isDrawing);
    this.trace(this.stroke);
  }

  private trace(stroke: Shape | undefined): void {
    const { position, badge, sketches = [] } = this.scene;
    const square = (position as Partial<Step>).to;
    this.stroke = stroke;
    this.overlay.draw(stroke ? [...sketches, stroke] : sketches, badge && square ? { badge, square } : undefined);
  }

  /** Animates a piece that stood on one square `before`, if it now stands on the other. */
  private slide(before: Map<string, string>, from: string | undefined, to: string | undefined): boolean {
    if (!from || !to || !before.has(from) || before.get(from) !== this.pieces.get(to)) return false;
    if (matchMedia("(prefers-reduced-motion)").matches) return true;
    const [start, end] = [this.overlay.centre(from), this.overlay.centre(to)];
    const translate = [`${start.x - end.x}% ${start.y - end.y}%`, "0 0"];
    this.figures.on(to)?.animate({ translate }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
    return true;
  }

  private squareAt({ clientX, clientY }: PointerEvent): string | undefined {
    const box = this.element.getBoundingClientRect();
    const column = Math.floor((8 * (clientX - box.left)) / box.width);
    const row = Math.floor((8 * (clientY - box.top)) / box.height);
    return column >= 0 && column < 8 ? this.order[8 * row + column] : undefined;
  }

  private press(event: PointerEvent): void {
    const square = this.squareAt(event);
    if (!square || this.promotions.contains(event.target as Node)) return;
    const { onShape, onTouch, premove } = this.scene;
    if (event.button === SECONDARY_BUTTON && premove) return void onTouch?.(square);
    if (onShape && (this.isDrawing || event.button === SECONDARY_BUTTON)) {
      const kind = BRUSHES[Number(event.shiftKey) + 2 * Number(event.altKey)] ?? "green";
      this.trace({ kind, from: square, to: square });
    } else if (event.button === 0) {
      const wasChosen = square === this.chosen;
      if (!wasChosen) this.touch(square);
      if (square === this.chosen) this.drag = { square, wasChosen, hasMoved: false };
    }
    if (this.stroke || this.drag) this.element.setPointerCapture(event.pointerId);
  }

  private carry(event: PointerEvent): void {
    if (this.stroke && event.buttons) this.trace({ ...this.stroke, to: this.squareAt(event) ?? this.stroke.to });
    const home = this.drag && this.squares.get(this.drag.square)?.getBoundingClientRect();
    if (!this.drag || !home) return;
    this.drag.hasMoved = true;
    const translate = `${event.clientX - home.left - home.width / 2}px ${event.clientY - home.top - home.height / 2}px`;
    Object.assign(this.figures.on(this.drag.square)?.style ?? {}, { translate, zIndex: 2 });
  }

  private release(square: string | undefined): void {
    const { stroke, drag } = this;
    if (stroke) {
      this.trace(undefined);
      if (square) this.scene.onShape?.({ ...stroke, to: square });
    }
    if (!drag) return;
    Object.assign(this.figures.on(drag.square)?.style ?? {}, { translate: "", zIndex: "" });
    if (square && (square !== drag.square || drag.wasChosen)) this.touch(square);
    this.drag = undefined;
  }

  /** Picks a piece up, puts it down again, or moves it here. */
  private touch(square: string): void {
    const { hand, onTouch } = this.scene;
    const from = this.chosen;
    const piece = this.pieces.get(square);
    const isTarget = from !== undefined && hand?.targets(from).includes(square);
    const isLifted = !isTarget && piece !== undefined && hand?.lifts(piece);
    this.chosen = isLifted && square !== from ? square : undefined;
    this.cursor = square;
    fill(this.promotions);
    this.draw();
    if (isLifted) return;
    if (from) hand?.drop(from, square);
    else onTouch?.(square);
  }

  private steer(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const index = this.order.indexOf(this.cursor);
    const within = (line: number) => Math.min(Math.max(line, 0), 7);
    this.cursor = this.order[8 * within((index >> 3) + step[1]) + within((index % 8) + step[0])] ?? this.cursor;
    this.draw();
    this.focus();
  }
}
