// "Find a better move": a key moment, to be solved on the board.

import type { Choice, Explanation, KeyMoment, Step } from "#types";
import type { Assistant } from "../board/assistant.ts";
import { answer, type Child, html, row } from "../board/dom.ts";
import type { GameView, Pose } from "../board/game-view.ts";
import { nameOf } from "../board/moves.ts";
import { arrow } from "../board/overlay.ts";
import { Place } from "../board/tree.ts";

export interface Task {
  moment: KeyMoment;
  /** The position, and the error that was made in it. */
  before: Place;
  error: Place;
  /** Where there is an engine, it judges a move that the review did not. */
  assistant: Assistant | undefined;
  leave(): void;
  next: (() => void) | undefined;
}

export class Exercise {
  readonly error: Place;
  /** The place on the board, so that a late verdict is known for what it is. */
  private shown: Place | undefined;

  constructor(
    private readonly view: GameView,
    private readonly task: Task,
  ) {
    this.error = task.error;
  }

  /** Nothing in it gives the answer away. */
  ask(): void {
    const { before, error, moment } = this.task;
    const text = `The game went ${nameOf(error)} ${error.verdict?.error?.objection.text ?? ""}`;
    this.pose(before, [html("p", {}, text)], {
      drawings: arrow(error.step, "bad"),
      choices: moment.choices,
      onMove: (choice) => this.attempt(choice),
      onIllegal: (squares) => this.view.refuse(squares),
    });
    this.view.layout.board.focus();
  }

  end(): void {
    this.shown = undefined;
    this.view.element.classList.remove("solving");
    this.view.unpose();
    this.releaseKeys();
  }

  private async attempt(choice: Choice): Promise<void> {
    const { before, error, moment, assistant } = this.task;
    const { san } = choice;
    if (moment.solutions.includes(san))
      return this.solve(choice, san === moment.solutions[0] ? "Yes." : `Yes, ${san} is good too.`);
    if (san === error.step?.san)
      return this.refute(choice, "That is the move of the game.", error.verdict?.error?.objection);
    if (!assistant) return this.refute(choice, `The review has not judged ${san}. It found another move.`);
    const place = new Place(choice, before);
    this.pose(place, [html("p", {}, `Looking at ${san}…`)], { onTouch: () => {} });
    const verdict = await assistant.judge(this.view.tree.fen, place.path());
    if (this.shown !== place) return;
    if (verdict.error) this.refute(choice, `Not ${san}.`, verdict.error.objection);
    else this.solve(choice, `Yes, ${san} is good too.`);
  }

  /** After a wrong move, a touch of the board puts the pieces back. */
  private refute(step: Step, verdict: string, objection?: Explanation): void {
    const place = new Place(step, this.task.before);
    const line = objection?.lines[0]?.moves.slice(1) ?? [];
    const remark = [
      html("p", {}, `${verdict} ${objection?.text ?? ""}`),
      this.view.line("Refutation", "bad", place, line),
    ];
    const again = answer("Try again", () => this.ask(), true);
    this.pose(
      place,
      remark,
      { tone: objection && "bad", drawings: objection?.drawings ?? [], onTouch: () => this.ask() },
      again,
    );
  }

  private solve(step: Step | undefined, praise: string): void {
    const { before, error, next, leave } = this.task;
    const better = error.verdict?.explanation.lines.find(({ kind }) => kind === "better")?.moves ?? [];
    const line = before.aside(!step || step.san === better[0]?.san ? better : [step]);
    const [place = error, ...rest] = line;
    for (const later of rest) later.owner = place;
    const remark = [
      html("h2", {}, step ? "You found it" : "The answer"),
      html("p", {}, `${praise} ${error.verdict?.error?.advice ?? ""}`),
      this.view.remark.line("Then", "good", rest),
      row(next && answer("Next key moment", next, true), answer("Back to the game", leave, !next)),
    ];
    this.shown = place;
    this.view.element.classList.remove("solving");
    this.view.pose(place, { remark, tone: step && "good", drawings: arrow(place.step, "good") });
    this.releaseKeys();
  }

  /** While the board has the focus, the arrow keys choose squares and not moves. */
  private releaseKeys(): void {
    if (this.view.layout.board.element.contains(document.activeElement)) this.view.remark.focus();
  }

  private pose(place: Place, said: Child[], pose: Omit<Pose, "remark">, main?: Child): void {
    const reveal = answer("Show the answer", () => this.solve(undefined, ""));
    const remark = [this.heading(), ...said, row(main, reveal, answer("Leave", this.task.leave))];
    this.shown = place;
    this.view.element.classList.add("solving");
    this.view.pose(place, { ...pose, remark, isSecret: true });
  }

  private heading(): Child {
    return html("h2", {}, `Find a better move for ${this.task.before.position.turn}`);
  }
}
