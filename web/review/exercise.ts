// "Find a better move": a key moment, to be solved on the board.

import { arrow, type Scene } from "../board/board.ts";
import { answer, type Child, html, row } from "../board/dom.ts";
import { nameOf } from "../board/moves.ts";
import { Place } from "../board/tree.ts";
import type { Choice, Move } from "../board/types.ts";

export interface ExerciseScene {
  /** The position, and the error that was made in it. */
  before: Place;
  error: Place;
  choices: Choice[];
  /** Where there is an engine, its verdict on a move. */
  judge: ((san: string) => Promise<Move>) | undefined;
  show(place: Place): void;
  leave(): void;
  next: (() => void) | undefined;
}

export class Exercise {
  private stage: "asked" | "wrong" | "solved" = "asked";
  private message = "";
  private readonly error: Move;

  constructor(private readonly scene: ExerciseScene) {
    this.error = scene.error.position as Move;
  }

  get isSolved(): boolean {
    return this.stage === "solved";
  }

  ask(): void {
    this.go("asked", this.scene.before, `The game went ${nameOf(this.error)} ${this.error.fault ?? ""}`);
  }

  /** After a wrong move, a touch of the board puts the men back. */
  retry(): void {
    if (this.stage === "wrong") this.ask();
  }

  async attempt(choice: Choice): Promise<void> {
    const { before, error, judge } = this.scene;
    if (choice.san === this.error.better?.[0]?.san) return this.solve("Yes.");
    if (choice.san === this.error.san) {
      return this.go("wrong", error, `That is the move of the game. ${this.error.fault ?? ""}`);
    }
    const place = (move: Move) => Object.assign(new Place(move, before), { anchor: error });
    const isGood = `Yes, ${choice.san} is good too. ${this.error.advice ?? ""}`;
    if (choice.solves) return this.go("solved", place(choice), isGood);
    if (!judge)
      return this.go("wrong", place(choice), `${choice.san} is not among the best moves that the review found.`);
    const waiting = `Looking at ${choice.san}…`;
    this.go("wrong", place(choice), waiting);
    const verdict = await judge(choice.san);
    if (this.message !== waiting) return;
    if (verdict.loss === undefined) this.go("solved", place(verdict), isGood);
    else this.go("wrong", place(verdict), `Not ${choice.san}. ${verdict.fault ?? "There is a stronger move."}`);
  }

  private solve(praise: string): void {
    const { error } = this.scene;
    this.go("solved", error.better[0] ?? error, `${praise} ${this.error.advice ?? ""}`);
  }

  private go(stage: typeof this.stage, place: Place, message: string): void {
    this.stage = stage;
    this.message = message;
    this.scene.show(place);
  }

  /** Nothing in it gives the answer away before its time. */
  view({ position, move }: Place): Scene {
    if (this.stage === "asked") return { position, drawings: arrow(this.error, "bad"), choices: this.scene.choices };
    return { position, drawings: this.isSolved ? arrow(move, "good") : arrow(move?.refutation?.[0], "bad") };
  }

  remark(): Child[] {
    const { before, next, leave } = this.scene;
    return [
      html("h2", {}, `Find a better move for ${before.position.turn}`),
      html("p", {}, this.message.trim()),
      row(
        this.stage === "wrong" && answer("Try again", () => this.ask(), true),
        !this.isSolved && answer("Show the answer", () => this.solve("")),
        this.isSolved && next && answer("Next key moment", next, true),
        answer("Back to the game", leave),
      ),
    ];
  }
}
