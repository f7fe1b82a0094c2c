// The Drill screen: the puzzles that are due, one after another, and then a summary.
// `#drill/HABIT/PLAYER` has all the puzzles of one habit, due or not.

import type { DrillTally, Selection } from "#types";
import { answer, button, type Child, fill, html, remember, row } from "../board/dom.ts";
import { saveBackup } from "./backup.ts";
import { addPuzzles, readDeck } from "./deck.ts";
import { Engine, librarian } from "./engine.ts";
import { fileButton } from "./inputs.ts";
import { acceptDrops, Loader } from "./intake.ts";
import { counted, dayName, download } from "./notices.ts";
import type { Screen } from "./parts.ts";
import { noteUnbacked, safety } from "./persistence.ts";
import { PuzzleView } from "./puzzle-view.ts";
import { watch } from "./storage.ts";

const DUE: Selection = { habit: null, player: null, ahead: false };

export class DrillScreen implements Screen {
  readonly element = html("div", { class: "screen" });
  /** It holds the drill that is under way. */
  private readonly engine = new Engine();
  private readonly loader = new Loader("puzzles");
  private readonly messages = html("div", { role: "status" });
  private readonly puzzle = new PuzzleView(this.engine, {
    record: () => this.record(),
    next: () => this.next(),
    finish: () => this.finish(),
  });
  private isDrilling = false;
  /** Of the drill that has just ended. */
  private tally: DrillTally | undefined;

  constructor() {
    acceptDrops(this.element, (files) => this.load(files));
    watch("puzzles", () => this.element.isConnected && !this.isDrilling && this.showDeck());
  }

  /** A drill that is under way is still there after a visit to another screen. */
  async enter([habit, player]: string[]): Promise<void> {
    if (habit) await this.begin({ habit, player: player || null, ahead: true });
    else if (!this.isDrilling) await this.begin(DUE);
  }

  leave(): void {
    this.puzzle.leave();
    fill(this.messages);
  }

  private async begin(selection: Selection): Promise<void> {
    this.isDrilling = true;
    this.tally = undefined;
    if (!this.element.hasChildNodes())
      fill(this.element, html("div", { class: "page" }, html("p", { class: "card faint" }, "Reading the puzzles…")));
    await this.engine.call("beginDrill", await readDeck(), selection);
    await this.next();
  }

  private async next(): Promise<void> {
    const question = await this.engine.call("nextPuzzle");
    if (!question) return this.finish();
    await this.puzzle.ask(question, (await this.record()).tally);
    if (!this.element.contains(this.puzzle.element)) fill(this.element, this.puzzle.element);
  }

  /** Stores what has come of the puzzle so far, before the user is shown it. */
  private async record(): Promise<{ tally: DrillTally; due: string | null }> {
    const { tally, hasNews } = await this.engine.call("drillStatus");
    if (!hasNews) return { tally, due: null };
    const { pgn, due } = await this.engine.call("storeDrill", await readDeck());
    await addPuzzles(pgn);
    await noteUnbacked("practised");
    return { tally, due };
  }

  private async finish(): Promise<void> {
    const { tally } = await this.record();
    this.tally = tally.done > 0 ? tally : undefined;
    this.isDrilling = false;
    this.puzzle.leave();
    if (this.element.isConnected) remember("#drill");
    await this.showDeck();
  }

  private async showDeck(): Promise<void> {
    const { total, due, nextDue } = await librarian.call("countPuzzles", await readDeck(), DUE);
    if (this.isDrilling) return;
    const title = total === 0 ? "No puzzles yet" : due > 0 ? `${counted(due, "puzzle")} due` : "Done for today";
    const later = due === 0 && nextDue && ` The next is due on ${dayName(nextDue)}.`;
    const deck = html(
      "section",
      { class: "card" },
      html("h2", {}, title),
      total > 0 && html("p", {}, `You have ${counted(total, "puzzle")}.`, later),
      html("p", {}, "Puzzles come from the errors in your own games. Each comes back just before you would forget it."),
      row(
        due > 0 && answer("Start the drill", () => this.begin(DUE), true),
        html("a", { href: "#report", class: total > 0 ? "button" : "button main" }, "Make puzzles in the report"),
        total > due && answer("Practise all", () => this.begin({ ...DUE, ahead: true })),
      ),
    );
    const files = html(
      "section",
      { class: "card" },
      html("h2", {}, "Kept on this device"),
      safety(),
      row(
        button("Save a backup", saveBackup),
        total > 0 && button("Save as PGN", async () => download("puzzles.pgn", await readDeck())),
        fileButton("Load a file", (files) => this.load(files)),
      ),
      this.loader.progress.element,
      this.messages,
    );
    fill(this.element, html("div", { class: "page" }, this.tally && summary(this.tally), deck, files));
  }

  private async load(files: File[]): Promise<void> {
    if (this.element.contains(this.puzzle.element)) await this.finish();
    fill(this.messages);
    fill(this.messages, ...(await this.loader.load(files)).summary("puzzles"));
  }
}

function summary({ solved, helped, failed, skipped, deleted }: DrillTally): HTMLElement {
  const figure = (count: number, label: string, tone = ""): Child =>
    html("li", { class: tone }, html("b", {}, String(count)), ` ${label}`);
  return html(
    "section",
    { class: "card" },
    html("h2", {}, "How the drill went"),
    html(
      "ul",
      { class: "figures" },
      figure(solved, "solved", "good"),
      helped > 0 && figure(helped, "with a hint"),
      figure(failed, "failed", failed > 0 ? "bad" : ""),
      skipped > 0 && figure(skipped, "skipped"),
      deleted > 0 && figure(deleted, "deleted"),
    ),
  );
}
