// The Drill screen: the puzzles that are due, one after another.

import { arrow, type Drawing, sceneOf } from "../board/board.ts";
import { answer, button, type Child, card, fill, html, row } from "../board/dom.ts";
import { Layout } from "../board/layout.ts";
import { lineOf } from "../board/moves.ts";
import type { Move } from "../board/types.ts";
import { addPuzzles, changeDeck, readDeck } from "./deck.ts";
import { coach } from "./engine.ts";
import { counted, download, sentence } from "./notices.ts";
import { analyse, fileButton, MAX_FILE_BYTES, prompt, type Screen, TOO_LARGE } from "./parts.ts";
import type { Counts, Question, Reply } from "./types.ts";

export class DrillScreen implements Screen {
  readonly element = html("div", { class: "screen" });
  private readonly layout = new Layout();
  private readonly messages = html("div", { role: "status" });
  private question: Question | undefined;
  /** To the last move that was tried. With a solution, the puzzle is over. */
  private reply: Reply | undefined;
  private isWaiting = false;

  constructor() {
    const { board, flip } = this.layout;
    board.onMove = (choice) => {
      board.show({ position: choice });
      void this.hear(() => coach.call("attempt", choice.san));
    };
    board.onIllegal = (squares) => this.hear(() => coach.call("attempt", squares));
    board.onIdle = () => this.isOpen && this.ask();
    this.layout.setControls([
      { label: "Hint", key: "h", action: () => this.hint() },
      { label: "Show the answer", action: () => this.hear(() => coach.call("giveUp")) },
      flip,
    ]);
    for (const side of ["White", "Black"] as const) this.layout.label(side, side);
  }

  private get isOpen(): boolean {
    return !this.isWaiting && !this.reply?.solution;
  }

  /** A puzzle that is being solved is still there after a visit to another screen. */
  async enter(): Promise<void> {
    if (!this.question || this.reply?.solution) await this.next();
  }

  private async next(): Promise<void> {
    const deck = await readDeck();
    const counts = await coach.call("countPuzzles", deck);
    this.question = counts.due > 0 ? await coach.call("beginDrill", deck) : undefined;
    if (!this.question) return void fill(this.element, html("div", { class: "page" }, this.overview(counts)));
    const typing = prompt("Type a move", "Try", (text) => this.hear(() => coach.call("attempt", text)));
    const source = html("p", { class: "faint details" }, this.question.title);
    fill(this.layout.pane, this.overview(counts), typing, source);
    this.layout.face(this.question.start.turn);
    if (!this.element.contains(this.layout.element)) fill(this.element, this.layout.element);
    this.ask();
  }

  private overview({ total, due, nextDue }: Counts): HTMLElement {
    const title =
      total === 0 ? "No puzzles yet" : due > 0 ? `${due} of ${counted(total, "puzzle")} due` : "Done for today";
    const origin = [
      "Puzzles come from your own errors: ",
      html("a", { href: "#report" }, "make them in the report"),
      ".",
    ];
    const files = row(
      total > 0 && button("Save as PGN", async () => download("puzzles.pgn", await readDeck())),
      fileButton("Load a PGN", (files) => this.load(files)),
    );
    const text = html("p", {}, due === 0 && nextDue && `The next is due on ${nextDue}. `, ...origin);
    const overview = card(title, text, files, this.messages);
    overview.classList.add("stack");
    return overview;
  }

  private async load(files: File[]): Promise<void> {
    const lines = [];
    for (const file of files) {
      try {
        if (file.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
        const { added, known, warnings } = await addPuzzles(new Uint8Array(await file.arrayBuffer()));
        const kept = known > 0 ? `, and ${known} that keep the progress which they have here` : "";
        lines.push(`${file.name}: ${counted(added, "new puzzle")}${kept}.`, ...warnings.slice(0, 5).map(sentence));
      } catch (error) {
        lines.push(`${file.name}: ${sentence(error)}`);
      }
    }
    fill(this.messages, ...lines.map((line) => html("p", {}, line)));
    await this.next();
  }

  private ask(remark?: Child, drawings: Drawing[] = []): void {
    if (!this.question) return;
    const { text, start, choices, played } = this.question;
    this.reply = undefined;
    this.layout.board.show({ position: start, choices, drawings: [...arrow(played ?? undefined, "bad"), ...drawings] });
    this.layout.say(html("h2", {}, "Your move"), html("p", {}, text), remark);
  }

  private async hint(): Promise<void> {
    if (!this.isOpen) return;
    const { text, square } = await coach.call("drillHint");
    this.ask(html("p", {}, text), [{ kind: "good", to: square }]);
  }

  private async hear(call: () => Promise<Reply>): Promise<void> {
    if (!this.isOpen) return;
    this.isWaiting = true;
    const reply = await call().catch((error) => this.ask(html("p", { class: "fault" }, sentence(error))));
    const record = reply?.solution && (await changeDeck((deck) => coach.call("recordDrill", deck)));
    this.isWaiting = false;
    if (!reply) return;
    this.reply = reply;
    const { move, solution } = reply;
    this.layout.board.show(solution ? { position: move, drawings: arrow(move, "good") } : sceneOf(move));
    const follow = (line: Move[]) => (index: number) => this.layout.board.show({ position: line[index] ?? move });
    const [verdict, ...reasons] = reply.text.split("\n");
    const line = solution ?? move.refutation ?? [];
    this.layout.say(
      html(solution ? "h2" : "p", {}, verdict),
      solution ? lineOf("Solution", "good", line, follow(line)) : lineOf("Refutation", "bad", line, follow(line)),
      ...reasons.map((reason) => html("p", {}, reason)),
      row(
        solution ? answer("Next puzzle", () => this.next(), true) : answer("Try again", () => this.ask(), true),
        solution && answer("Analyse", () => analyse(this.question?.fen ?? "", [])),
        record?.due && html("span", { class: "faint" }, `due again ${record.due}`),
      ),
    );
  }
}
