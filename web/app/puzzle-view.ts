// One puzzle on the board: its question, each try at it, and its solution.

import type { Attempt, DrillTally, Explanation, Question, Solution } from "#types";
import { answer, ask, button, type Child, fill, html, row, sentence } from "../board/dom.ts";
import { GameView } from "../board/game-view.ts";
import { arrow } from "../board/overlay.ts";
import { opposite } from "../board/pieces.ts";
import type { Place } from "../board/tree.ts";
import { assistant } from "./assistant.ts";
import type { Engine } from "./engine.ts";
import { dayName } from "./notices.ts";
import { playFrom, prompt } from "./parts.ts";

/** The user sees their own move for this many milliseconds before the reply. */
const REPLY_DELAY = 450;

/** What the drill does for a puzzle. */
export interface Drill {
  /** Stores any news, and says when the puzzle is due again if that has changed. */
  record(): Promise<{ tally: DrillTally; due: string | null }>;
  next(): Promise<void>;
  finish(): Promise<void>;
}

export class PuzzleView {
  private readonly view = new GameView({
    assistant,
    controls: [
      { label: "Hint", key: "h", action: () => this.hint() },
      { label: "Answer", key: "a", action: () => this.giveUp() },
      { label: "Skip", key: "s", action: () => this.alone(() => this.drill.next()) },
    ],
    // What is tried on this board is not kept, so it takes no notes.
    keys: [{ label: "Write a note", key: "c", action: () => {} }],
  });
  readonly element = this.view.element;
  private readonly count = html("span", { class: "faint" });
  private readonly source = html("p", { class: "faint details" });
  private question!: Question;
  /** Where the puzzle began, and where the user is to move. */
  private start!: Place;
  private turn!: Place;
  private total = 0;
  private due: string | null = null;
  private isOpen = false;
  private isBusy = false;

  constructor(
    private readonly engine: Engine,
    private readonly drill: Drill,
  ) {
    const remove = () =>
      ask("Delete this puzzle?", ["It will not come back."], "Delete", () =>
        this.alone(async () => {
          await engine.call("deletePuzzle");
          await drill.record();
          await drill.next();
        }),
      );
    const end = button("End the drill", () => this.alone(() => drill.finish()));
    const typing = prompt("Type a move", "Try", (text) => this.attempt(text));
    const actions = html("div", { class: "row actions" }, button("Delete the puzzle", remove), end);
    fill(this.view.extras, typing, actions, this.source);
    this.element.classList.add("puzzle");
  }

  leave(): void {
    this.view.leave();
  }

  async ask(question: Question, tally: DrillTally): Promise<void> {
    const { view } = this;
    await view.load(question.pgn);
    this.question = question;
    this.start = this.turn = view.current;
    this.total = tally.total;
    this.due = null;
    this.isOpen = true;
    this.source.textContent = question.title;
    view.layout.face(question.side);
    view.layout.label(question.side, question.side, this.count);
    view.layout.label(opposite(question.side), opposite(question.side));
    this.showCount(tally);
    this.pose();
  }

  private showCount({ solved, helped, failed }: DrillTally): void {
    const figure = (tone: string, text: string) => html("span", { class: `count ${tone}` }, text);
    fill(
      this.count,
      figure("good", `${solved + helped} solved`),
      " · ",
      figure(failed > 0 ? "bad" : "", `${failed} failed`),
    );
  }

  private heading(text: string): HTMLElement {
    const { number } = this.question;
    return html(
      "h2",
      {},
      text,
      html("span", { class: "faint" }, number === null ? "once more" : `${number} of ${this.total}`),
    );
  }

  /** Asks for a move. */
  private pose(news?: Child, hint?: Explanation, praise?: string): void {
    const { question, turn } = this;
    const isFirst = turn === this.start;
    const task = isFirst ? [question.preface, question.task].filter(Boolean).join(" ") : "Find the next move.";
    this.view.pose(turn, {
      remark: [this.heading(praise ?? "Your move"), news ?? html("p", {}, task)],
      tone: praise ? "good" : undefined,
      drawings: [...(isFirst ? arrow(question.played ?? undefined, "bad") : []), ...(hint?.drawings ?? [])],
      onMove: (choice) => this.attempt(choice.san),
      onIllegal: (squares) => this.attempt(squares),
      isSecret: true,
    });
  }

  /** A press is passed over while the last one is being answered. */
  private async alone(work: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.element.ariaBusy = "true";
    try {
      await work();
    } finally {
      this.isBusy = false;
      this.element.ariaBusy = "false";
    }
  }

  private async record(): Promise<void> {
    const { tally, due } = await this.drill.record();
    this.due = due ?? this.due;
    this.showCount(tally);
  }

  private attempt(text: string): Promise<void> {
    return this.alone(async () => {
      if (!this.isOpen) return;
      const attempt = await this.engine.call("attempt", text).catch((error) => {
        this.pose(html("p", { class: "fault" }, sentence(error)));
      });
      if (!attempt) return;
      await this.record();
      await this.show(attempt);
    });
  }

  private async show(attempt: Attempt): Promise<void> {
    const { view, turn } = this;
    if (attempt.outcome === "wrong") {
      const again = () => this.pose();
      const [place = turn] = view.aside(turn, [attempt.step]);
      const remark = [
        this.heading(attempt.headline),
        ...view.explain(turn, attempt.objection),
        row(answer("Try again", again, true)),
      ];
      return view.pose(place, {
        remark,
        tone: "bad",
        drawings: attempt.objection.drawings,
        onTouch: again,
        isSecret: true,
      });
    }
    const place = view.add(turn, [attempt.step.san]);
    if (attempt.outcome === "solved") return this.conclude(place, attempt.headline, attempt.solution, "good");
    view.pose(place, { remark: [this.heading(attempt.headline)], onTouch: () => {}, isSecret: true });
    await new Promise((resolve) => setTimeout(resolve, REPLY_DELAY));
    this.turn = view.add(place, [attempt.reply.san]);
    this.pose(undefined, undefined, attempt.headline);
  }

  private hint(): Promise<void> {
    return this.alone(async () => {
      const hint = this.isOpen && (await this.engine.call("drillHint"));
      if (!hint) return;
      await this.record();
      this.pose(html("p", {}, hint.text), hint);
    });
  }

  private giveUp(): Promise<void> {
    return this.alone(async () => {
      const solution = this.isOpen && (await this.engine.call("giveUp"));
      if (!solution) return;
      await this.record();
      const step = solution.line[this.turn.path(this.start).length];
      const place = this.view.add(this.turn, step ? [step.san] : []);
      this.conclude(place, `The answer is ${step?.san}`, solution);
    });
  }

  private conclude(place: Place, headline: string, solution: Solution, tone?: "good"): void {
    const { view, start, due } = this;
    const { line, remark, error, correction, playOn } = solution;
    this.isOpen = false;
    const [erred] = start.aside(error?.line.slice(0, 1) ?? []);
    // After the last puzzle comes the summary, or one that was failed.
    const onward = (this.question.number ?? this.total) < this.total ? "Next puzzle" : "Continue";
    const said = (text: string | null | undefined) => text && html("p", {}, text);
    view.pose(place, {
      remark: [
        this.heading(headline),
        said(correction),
        said(error?.remark),
        said(remark),
        view.line("Solution", "good", start, line),
        erred && view.line(`Refutation of ${erred.step?.san}`, "bad", erred, error?.line.slice(1) ?? []),
        due && html("p", { class: "faint" }, `It is due again on ${dayName(due)}.`),
        row(
          answer(onward, () => this.alone(() => this.drill.next()), true),
          playOn && answer("Play on", () => playFrom(playOn)),
        ),
      ],
      tone,
      drawings: arrow(place.step, "good"),
    });
  }
}
