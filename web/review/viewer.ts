// A reviewed game: on the page of `annotate --html`, and in the app.

import type { KeyMoment, ReviewedGame, ReviewView } from "#types";
import type { Assistant } from "../board/assistant.ts";
import { answer, button, type Child, card, fill, html, row } from "../board/dom.ts";
import { GameView } from "../board/game-view.ts";
import { Graph } from "../board/graph.ts";
import { moveButton } from "../board/moves.ts";
import { SIDES } from "../board/pieces.ts";
import type { Place } from "../board/tree.ts";
import { Exercise } from "./exercise.ts";

const HELP = "After an error, a green arrow shows the better move, and a red one the reply that punishes it.";

export interface Surroundings {
  assistant?: Assistant;
  onPlace(place: Place): void;
  onEdit?(): void;
  /** It is shown at the start of a game that has no review yet. */
  waiting?: Child;
  /** More for the pane, before the review's own parts and after them. */
  above?: Child[];
  below?: Child[];
}

export class Viewer {
  readonly view: GameView;
  private readonly graph = new Graph((place) => this.go(place));
  private review: ReviewView | null = null;
  private outcome: string | null = null;
  private exercise: Exercise | undefined;

  constructor(private readonly surroundings: Surroundings) {
    this.view = new GameView({
      assistant: surroundings.assistant,
      more: (place) => this.about(place),
      controls: [{ label: "Next error", key: "n", action: () => this.seekError(1) }],
      keys: [
        { label: "Last error", key: "p", action: () => this.seekError(-1) },
        { label: "Back to the game", key: "Escape", action: () => this.go(this.exercise?.error ?? this.view.home) },
      ],
      onPlace: (place) => this.follow(place),
      onEdit: () => surroundings.onEdit?.(),
    });
  }

  /** Gives the view's tree its review, before any of it is shown. */
  present({ players, details, outcome, review }: ReviewedGame): void {
    const { view, surroundings } = this;
    const { mainLine } = view.tree;
    this.review = review;
    this.outcome = outcome;
    this.endExercise();
    mainLine.slice(1).forEach((place, ply) => {
      place.verdict = review?.verdicts[ply];
    });
    SIDES.forEach((side, index) => {
      const { name, rating, accuracy } = players[index as 0 | 1];
      const note = accuracy !== null && html("span", { class: "faint" }, `accuracy ${accuracy}%`);
      view.layout.label(side, rating ? `${name} (${rating})` : name, note);
    });
    if (review) this.graph.show(mainLine, review.firstChances);
    fill(
      view.extras,
      ...(surroundings.above ?? []),
      ...(review ? [this.graph.element, this.moments(review), tallies(review, players)] : []),
      ...(surroundings.below ?? []),
      html("p", { class: "faint details" }, details.join(" · ")),
    );
    view.refresh();
  }

  go(place: Place): void {
    this.endExercise();
    this.view.go(place, true);
  }

  /** The result is told at both ends of the game, and the start leads to the rest of the review. */
  private about(place: Place): Child[] {
    const { view, review, outcome } = this;
    if (place !== view.tree.start) return [place === view.tree.end && outcome && html("p", {}, html("b", {}, outcome))];
    if (!review) return [this.surroundings.waiting];
    const retry = review.moments.length > 0 && answer("Learn from the errors", () => this.beginExercise(0), true);
    return [html("p", {}, outcome && html("b", {}, `${outcome} `), HELP), row(retry, view.shortcut("Summary"))];
  }

  /** An exercise ends when the user steps out of it. */
  private follow(place: Place): void {
    if (this.exercise && (place.owner ?? place) !== this.view.home) return void this.go(place);
    this.graph.point(this.view.tree.anchor(place));
    this.surroundings.onPlace(place);
  }

  private seekError(direction: 1 | -1): void {
    const { tree, current } = this.view;
    const ply = tree.mainLine.indexOf(tree.anchor(current));
    const ahead = direction > 0 ? tree.mainLine.slice(ply + 1) : tree.mainLine.slice(0, ply).reverse();
    const error = ahead.find((place) => place.verdict?.error);
    if (error) return void this.go(error);
    if (this.exercise) return;
    const where = direction > 0 ? "later" : "earlier";
    this.view.mention(this.review ? `There is no ${where} error.` : "No error is known until the review is done.");
  }

  private moments({ moments }: ReviewView): HTMLElement {
    const { mainLine } = this.view.tree;
    const rows = moments.map(({ ply }, index) => {
      const place = mainLine[ply];
      if (!place) return undefined;
      const cost = `−${place.verdict?.error?.loss}%`;
      const retry = button("Retry", () => this.beginExercise(index), { title: "Find a better move" });
      const move = moveButton(place, true, () => this.go(place));
      return html("p", { class: "moment" }, move, html("span", { class: "faint" }, cost), retry);
    });
    return card("Key moments", ...(rows.length > 0 ? rows : ["None."]));
  }

  private beginExercise(index: number): void {
    const moments: KeyMoment[] = this.review?.moments ?? [];
    const moment = moments[index];
    const error = moment && this.view.tree.mainLine[moment.ply];
    if (!moment || !error?.previous) return;
    this.endExercise();
    this.exercise = new Exercise(this.view, {
      moment,
      before: error.previous,
      error,
      assistant: this.surroundings.assistant,
      leave: () => this.go(error),
      next: moments[index + 1] && (() => this.beginExercise(index + 1)),
    });
    this.view.layout.face(error.previous.position.turn);
    this.exercise.ask();
  }

  private endExercise(): void {
    this.exercise?.end();
    this.exercise = undefined;
  }
}

function tallies({ tallies }: ReviewView, players: ReviewedGame["players"]): HTMLElement {
  const line = (title: Child, cells: string[]) =>
    html("tr", {}, html("th", { scope: "row" }, title), ...cells.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, html("td"), ...SIDES.map((side) => html("th", { scope: "col" }, side)));
  const accuracies = players.map(({ accuracy }) => (accuracy === null ? "–" : `${accuracy}%`));
  const counts = tallies.map(({ mark, meaning, counts }) =>
    line(html("span", { "data-mark": mark.kind }, `${meaning} ${mark.sign}`), counts.map(String)),
  );
  return html(
    "div",
    { class: "card" },
    html("table", { class: "tallies" }, head, line("accuracy", accuracies), ...counts),
  );
}
