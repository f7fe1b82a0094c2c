// The Analyse screen. Its address holds the position, the moves and the place among them.

import type { Described, LiveLines } from "#types";
import { arrow, sceneOf } from "../board/board.ts";
import { button, type Child, fill, html, remember, row } from "../board/dom.ts";
import { Layout, stepping } from "../board/layout.ts";
import { lineOf, linesOf, MoveList } from "../board/moves.ts";
import { Tree } from "../board/tree.ts";
import type { Move } from "../board/types.ts";
import { coach } from "./engine.ts";
import { sentence } from "./notices.ts";
import { addressOfAnalysis, prompt, type Screen } from "./parts.ts";

const HELP = "Move the pieces of either side. The coach judges each move that you try.";

export class AnalyseScreen implements Screen {
  private readonly layout = new Layout();
  readonly element = this.layout.element;
  private readonly list = new MoveList((place) => this.go(this.moves, place.path().length));
  private readonly lines = html("div", { class: "card lines" });
  private readonly position = html("p", { class: "faint details" });

  private fen = "";
  private moves: string[] = [];
  private ply = 0;
  /** The position on the board, the verdict on the move that led to it, and the best move in it. */
  private here: Described | undefined;
  private verdict: Move | undefined;
  private best: Move | undefined;
  /** Counts the calls of `go`, so that late answers are known for what they are. */
  private visits = 0;

  constructor() {
    const { board, flip, pane } = this.layout;
    board.onMove = (choice) => {
      board.show({ position: choice });
      this.play([choice.san]);
    };
    board.onIllegal = (squares) => this.play([squares]);
    const within = (ply: number) => (ply >= 0 && ply <= this.moves.length ? ply : undefined);
    const steps = stepping<number>(
      (ply) => ply !== undefined && this.go(this.moves, ply),
      () => ({ first: 0, back: within(this.ply - 1), forward: within(this.ply + 1), last: this.moves.length }),
    );
    this.layout.setControls([...steps, flip]);
    const enter = (text: string) => (text.includes("/") ? this.go([], 0, text) : this.play([text]));
    const reset = button("Usual start", () => this.go([], 0, ""));
    fill(
      pane,
      this.lines,
      this.list.element,
      row(prompt("Type a move, or paste a FEN", "Go", enter), reset),
      this.position,
    );
    for (const side of ["White", "Black"] as const) this.layout.label(side, side);
    coach.on("lines", (lines) => this.showFindings(lines));
  }

  enter([fen, moves, ply]: string[]): Promise<void> {
    if (fen === undefined) return this.go(this.moves, this.ply);
    return this.go(moves ? moves.split(" ") : [], Number(ply) || 0, fen);
  }

  leave(): void {
    this.visits += 1;
    void coach.call("stopAnalysis");
  }

  /** Plays on from a ply. What followed it stays if it begins with the same moves. */
  private play(more: string[], ply = this.ply): void {
    const isKnown = more.every((san, index) => san === this.moves[ply + index]);
    void this.go(isKnown ? this.moves : [...this.moves.slice(0, ply), ...more], ply + more.length);
  }

  private async go(moves: string[], ply: number, fen = this.fen): Promise<void> {
    const visit = ++this.visits;
    const path = moves.slice(0, ply);
    let whole: Described;
    let here: Described;
    try {
      [whole, here] = await Promise.all([coach.call("describe", fen, moves), coach.call("describe", fen, path)]);
    } catch (error) {
      if (!this.here && (fen || moves.length > 0)) await this.go([], 0, "");
      return this.layout.say(html("p", { class: "news refusal" }, sentence(error)));
    }
    if (visit !== this.visits) return;
    Object.assign(this, { fen: whole.fen, moves: whole.moves.map((move) => move.san), ply: path.length, here });
    this.verdict = this.best = undefined;
    remember(addressOfAnalysis(this.fen, this.moves, this.ply));
    const tree = new Tree(whole.start, whole.moves);
    this.list.show(tree);
    this.list.light(tree.mainLine[this.ply] ?? tree.start);
    this.position.textContent = here.lastFen;
    fill(
      this.lines,
      html("p", { class: "faint" }, here.choices.length > 0 ? "Searching…" : "There is no move to make."),
    );
    this.draw();
    this.layout.say(...this.remark(here));
    void coach.call("analyse", fen, path);
    // Stepping quickly through the moves should not queue a verdict on each.
    await new Promise((resolve) => setTimeout(resolve, 150));
    if (visit !== this.visits || path.length === 0) return;
    const verdict = await coach.call("judge", fen, path);
    if (visit !== this.visits) return;
    this.verdict = verdict;
    this.draw();
    this.layout.say(...this.remark(here));
  }

  private draw(): void {
    if (!this.here) return;
    const { position, drawings = [] } = sceneOf(this.verdict ?? this.here.moves.at(-1) ?? this.here.start);
    const shown = drawings.length > 0 ? drawings : arrow(this.best, "note");
    this.layout.board.show({ position, drawings: shown, choices: this.here.choices });
  }

  private remark({ ending, start, moves }: Described): Child[] {
    const { verdict, ply } = this;
    const follow = (line: "better" | "refutation", index: number) =>
      this.play(names(verdict?.[line], index), line === "better" ? ply - 1 : ply);
    return [
      html("h2", {}, ending ?? `${(moves.at(-1) ?? start).turn} to move`),
      verdict ? html("p", {}, verdict.remark) : html("p", { class: "faint" }, ply > 0 ? "The coach is looking…" : HELP),
      ...(verdict ? linesOf(verdict, follow) : []),
    ];
  }

  private showFindings({ fen, depth, lines }: LiveLines): void {
    const [first] = lines;
    if (fen !== this.here?.lastFen || !first || this.lines.contains(document.activeElement)) return;
    const chances = first.chances;
    const bar = html("div", { class: "bar", role: "img", "aria-label": `White's winning chances are ${chances}%` });
    bar.style.setProperty("--share", `${chances}%`);
    fill(
      this.lines,
      html(
        "p",
        { class: "score" },
        html("b", {}, signed(first.evaluation)),
        bar,
        html("span", { class: "faint" }, `depth ${depth}`),
      ),
      ...lines.map(({ evaluation, moves }) =>
        lineOf(signed(evaluation), "engine", moves, (index) => this.play(names(moves, index))),
      ),
    );
    this.best = first.moves[0];
    this.draw();
  }
}

/** A line's moves up to an index. */
function names(line: Move[] | undefined, index: number): string[] {
  return (line ?? []).slice(0, index + 1).map((move) => move.san);
}

function signed(evaluation: string | null): string {
  return Number(evaluation) > 0 ? `+${evaluation}` : (evaluation ?? "");
}
