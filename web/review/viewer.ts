// A reviewed game: on the page of `annotate --html`, and in the app.

import { sceneOf } from "../board/board.ts";
import { button, type Child, card, fill, html } from "../board/dom.ts";
import { Graph, worstOf } from "../board/graph.ts";
import { Layout, stepping } from "../board/layout.ts";
import { linesOf, MoveList, moveButton, nameOf } from "../board/moves.ts";
import { type Place, Tree } from "../board/tree.ts";
import type { Move, ReviewedGame, Side } from "../board/types.ts";
import { Exercise } from "./exercise.ts";

const SIDES: [Side, Side] = ["White", "Black"];
const HELP =
  "Step through the game with the arrow keys, or choose a move or a point on the graph. " +
  "After an error, a green arrow shows the better move and a red one the refutation.";

export interface Surroundings {
  /** The board has gone to the place of this index. */
  onPlace(index: number): void;
  /** Where there is an engine, its verdict on the last of some moves. */
  judge?(moves: string[]): Promise<Move>;
  /** More for the pane. */
  extra?: Child;
}

export class Viewer {
  readonly layout = new Layout();
  private readonly list = new MoveList((place) => this.go(place));
  private readonly graph = new Graph((place) => this.go(place));
  private game!: ReviewedGame;
  private tree!: Tree;
  private exercise: Exercise | undefined;
  current!: Place;

  constructor(private readonly surroundings: Surroundings) {
    const { board, flip } = this.layout;
    board.onMove = (choice) => this.exercise?.attempt(choice);
    board.onIdle = () => this.exercise?.retry();
    const steps = stepping<Place>(
      (place) => this.step(place),
      () => ({ first: this.tree.start, back: this.current.previous, forward: this.current.next, last: this.tree.end }),
    );
    this.layout.setControls(
      [...steps, { label: "Next error", key: "n", action: () => this.seekError(1) }, flip],
      [
        { label: "Last error", key: "p", action: () => this.seekError(-1) },
        { label: "Back to the game", key: "Escape", action: () => this.go(this.current.anchor) },
      ],
    );
  }

  /** Shows the place of an index, or else the start. A new game is seen from `side`. */
  open(game: ReviewedGame, index: number, side: Side = "White"): void {
    if (game !== this.game) {
      this.game = game;
      this.tree = new Tree(game.start, game.line);
      this.list.show(this.tree);
      this.layout.face(side);
      game.players.forEach(({ name, rating, accuracy }, index) => {
        const note = accuracy && html("span", { class: "faint" }, `accuracy ${accuracy}`);
        this.layout.label(index ? "Black" : "White", rating ? `${name} (${rating})` : name, note);
      });
      const results = html("div", { class: "results" }, this.moments(), this.tallies());
      const details = html("p", { class: "faint details" }, game.details.join(" · "));
      fill(this.layout.pane, this.graph.element, this.list.element, results, this.surroundings.extra, details);
    }
    this.go(this.tree.places[index] ?? this.tree.start);
  }

  /** An exercise goes on while the steps stay within its solution. */
  private step(place: Place | undefined): void {
    if (!place || (this.exercise && !this.exercise.isSolved && place === this.current.next)) return;
    if (this.exercise?.isSolved && place.owner) this.show(place);
    else this.go(place);
  }

  private seekError(direction: 1 | -1): void {
    const { mainLine } = this.tree;
    const ply = mainLine.indexOf(this.current.anchor);
    const ahead = direction > 0 ? mainLine.slice(ply + 1) : mainLine.slice(0, ply).reverse();
    const error = ahead.find((place) => place.move?.loss !== undefined);
    if (error) this.go(error);
  }

  private go(place: Place): void {
    this.exercise = undefined;
    this.show(place);
  }

  private show(place: Place): void {
    const { layout, exercise, tree } = this;
    this.current = place;
    layout.element.classList.toggle("solving", exercise?.isSolved === false);
    layout.board.show(exercise ? exercise.view(place) : sceneOf(place.position));
    layout.say(...(exercise ? exercise.remark() : this.remark(place.owner ?? place)));
    this.graph.show(tree.mainLine, place.anchor);
    this.list.light(place);
    this.surroundings.onPlace(tree.places.indexOf(tree.places.includes(place) ? place : place.anchor));
  }

  private remark(place: Place): Child[] {
    const { move, comments } = place;
    const notes = comments.map((comment) => html("p", { class: "comment" }, comment));
    if (!move) return [html("h2", {}, "Start"), ...(notes.length > 0 ? notes : [html("p", { class: "faint" }, HELP)])];
    const name = html("span", { "data-mark": move.mark }, nameOf(move));
    const aside = place.anchor === place ? move.evaluation : "a variation from the file";
    return [
      html("h2", {}, name, html("span", { class: "faint" }, aside)),
      move.remark && html("p", {}, move.remark),
      ...notes,
      ...linesOf(move, (line, index) => this.go(place[line][index] ?? place), this.current.move),
    ];
  }

  private moments(): HTMLElement {
    const worst = worstOf(this.tree.mainLine);
    const rows = this.game.moments.map(({ ply }, index) => {
      const place = this.tree.mainLine[ply];
      if (!place?.move) return undefined;
      const cost = html("span", { class: "faint" }, `−${place.move.loss}%${place === worst ? ", the worst" : ""}`);
      const solve = button("Retry", () => this.beginExercise(index), { class: "small", title: "Find a better move" });
      return html(
        "p",
        { class: "moment" },
        moveButton(place.move, true, () => this.go(place)),
        cost,
        solve,
      );
    });
    return card("Key moments", ...(rows.length > 0 ? rows : ["None."]));
  }

  private tallies(): HTMLElement {
    const line = (title: Child, cells: Child[]) =>
      html("tr", {}, html("th", { scope: "row" }, title), ...cells.map((cell) => html("td", {}, cell)));
    const head = html("tr", {}, html("td"), ...SIDES.map((side) => html("th", { scope: "col" }, side)));
    const accuracies = this.game.players.map((player) => player.accuracy ?? "–");
    const counts = this.game.tallies.map(({ mark, sign, counts }) =>
      line(html("span", { "data-mark": mark }, `${mark} ${sign}`), counts.map(String)),
    );
    return html(
      "div",
      { class: "card" },
      html("table", { class: "tallies" }, head, line("accuracy", accuracies), ...counts),
    );
  }

  private beginExercise(index: number): void {
    const moment = this.game.moments[index];
    const error = moment && this.tree.mainLine[moment.ply];
    const before = error?.previous;
    if (!moment || !before) return;
    const { judge } = this.surroundings;
    const exercise: Exercise = new Exercise({
      before,
      error,
      choices: moment.choices,
      judge: judge && ((san) => judge([...before.path(), san])),
      show: (place) => this.exercise === exercise && this.show(place),
      leave: () => this.go(error),
      next: index + 1 < this.game.moments.length ? () => this.beginExercise(index + 1) : undefined,
    });
    this.exercise = exercise;
    this.layout.face(before.position.turn);
    exercise.ask();
  }
}
