// The Report screen: the habits of the user, or at `#report/NAME` of another player, and the way from each to its drill.

import type { Filter, Habit, Report, ReportRequest, Side, Speed } from "#types";
import { ask, button, type Child, card, fill, html, row, sentence } from "../board/dom.ts";
import { addPuzzles, readDeck } from "./deck.ts";
import { Engine, librarian } from "./engine.ts";
import { coalesced, select } from "./inputs.ts";
import { isInPlay, library, type Row } from "./library.ts";
import { counted, mention } from "./notices.ts";
import type { Screen } from "./parts.ts";
import { noteUnbacked } from "./persistence.ts";
import { Progress } from "./progress.ts";
import { drawReport } from "./report-view.ts";
import { needsReview, reviewer } from "./reviewer.ts";
import { setOwnName } from "./user-names.ts";

const DAY = 86_400_000;
/** The menu of players has so many names. */
const PLAYERS = 12;
const SIDES = { "": "Both colours", White: "As White", Black: "As Black" };
const SPEEDS: Record<Speed | "", string> = {
  "": "All speeds",
  bullet: "Bullet",
  blitz: "Blitz",
  rapid: "Rapid",
  classical: "Classical",
  daily: "Daily",
};
/** By their days. */
const PERIODS: [string, string][] = [
  ["", "All time"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["91", "Last 3 months"],
  ["365", "Last year"],
];

export class ReportScreen implements Screen {
  private readonly filters = html("div", { class: "filters" });
  private readonly others = html("p", { class: "card", hidden: "" });
  private readonly waiting = html("div", { class: "column" });
  private readonly body = html("div", { class: "column" });
  private readonly progress = new Progress(() => this.worker?.close());
  readonly element = html(
    "div",
    { class: "page report" },
    this.filters,
    this.others,
    this.waiting,
    this.body,
    this.progress.element,
  );
  /** It searches without a break, so it is ended to cancel it. */
  private worker: Engine | undefined;
  private name = "";
  private readonly chosen = { side: "", speed: "", days: "" };
  /** What the report on the screen was made from. */
  private basis = "";
  private scrollTop = 0;

  constructor() {
    // A report that changed with each reviewed game could not be read.
    const refresh = () => this.element.isConnected && !reviewer.isBusy && this.refresh();
    library.watch(refresh);
    reviewer.watch(refresh);
  }

  async enter([name = ""]: string[]): Promise<void> {
    this.element.scrollTop = name === this.name ? this.scrollTop : 0;
    this.name = name;
    await this.refresh();
  }

  leave(): void {
    this.scrollTop = this.element.scrollTop;
  }

  private readonly refresh = coalesced(async () => {
    const all = (await library.listings()).filter((game) => !isInPlay(game));
    const own = all.filter((game) => library.sideOf(game));
    const isOwn = !this.name && own.length > 0;
    const rows = isOwn ? own : all;
    this.drawWaiting(rows);
    const others = all.length - rows.length;
    fill(
      this.others,
      `Not counted here: ${counted(others, "game")} under other names. Choose a name in the first menu.`,
    );
    this.others.hidden = others === 0;
    const basis = JSON.stringify([this.name, this.chosen, rows.map((game) => ({ ...game, isChecked: null }))]);
    if (basis === this.basis) return;
    this.basis = basis;
    this.drawFilters(all, own.length > 0);
    if (rows.length === 0) return void fill(this.body, invitation());
    if (!this.body.hasChildNodes()) fill(this.body, html("p", { class: "card faint" }, "Reading the games…"));
    try {
      await this.make(rows, isOwn);
    } catch (error) {
      fill(this.body, html("p", { class: "card" }, sentence(error)));
    }
  });

  private async make(rows: Row[], isOwn: boolean): Promise<void> {
    const games = await library.games(rows.map(({ id }) => id));
    const byId = new Map(rows.map((game) => [game.id, game]));
    const sources = games.map(({ id, pgn }) => {
      const game = byId.get(id);
      return { pgn, isChecked: game?.isChecked ?? false, side: (isOwn && game && library.sideOf(game)) || null };
    });
    const request: ReportRequest = { games: sources, name: this.name || null, filter: this.filter() };
    const made = await this.search("Checking the reviews", (worker) => worker.call("report", request));
    if (!made) {
      this.basis = "";
      return void fill(this.body, card("The report was cancelled", row(button("Make it again", this.refresh))));
    }
    for (const index of made.checked) {
      const [game, source] = [games[index], sources[index]];
      if (game && source) await library.markChecked(game).then(() => Object.assign(source, { isChecked: true }));
    }
    const drill = (habit: Habit | null) => this.drill(request, made.report, isOwn, habit);
    const claim = () =>
      setOwnName(made.report.player, true)
        .then(() => location.assign("#report"))
        .then(this.refresh);
    const ids = games.map(({ id }) => id);
    fill(this.body, ...drawReport(made.report, { isOwn, ids, drill, claim }));
  }

  private filter(): Filter {
    const { side, speed, days } = this.chosen;
    const since = days ? new Date(Date.now() - Number(days) * DAY).toISOString().slice(0, 10) : null;
    return { side: (side || null) as Side | null, speeds: speed ? [speed as Speed] : [], since, until: null };
  }

  private drawFilters(all: Row[], hasOwn: boolean): void {
    const menu = (label: string, key: keyof typeof this.chosen, options: [string, string][]) =>
      select(label, options, this.chosen[key], (value) => {
        this.chosen[key] = value;
        void this.refresh();
      });
    const names = [...new Set([this.name, ...opponentsIn(all)])].filter(Boolean).slice(0, PLAYERS);
    const players = ["", ...names].map((name): [string, string] => [
      name,
      `Player: ${name || (hasOwn ? "you" : "most games")}`,
    ]);
    const focused = this.filters.contains(document.activeElement) && document.activeElement?.ariaLabel;
    fill(
      this.filters,
      select("Player", players, this.name, (name) => location.assign(`#report/${encodeURIComponent(name)}`)),
      menu("Colour", "side", Object.entries(SIDES)),
      menu("Speed", "speed", Object.entries(SPEEDS)),
      menu("Period", "days", PERIODS),
    ).hidden = all.length === 0;
    if (focused) this.filters.querySelector<HTMLElement>(`[aria-label="${focused}"]`)?.focus();
  }

  private drawWaiting(rows: Row[]): void {
    const waiting = rows.filter((game) => needsReview(game) && !reviewer.has(game.id));
    const review = () => {
      reviewer.addUnreviewed(waiting, "quick");
      this.drawWaiting(rows);
    };
    const offer: Child[] = [
      html("p", {}, "A game counts only once it is reviewed."),
      button(`Review ${counted(waiting.length, "game")}`, review, { class: "main" }),
    ];
    fill(this.waiting, reviewer.progress.element, waiting.length > 0 && html("div", { class: "card offer" }, ...offer));
  }

  /** Runs a call in a worker of its own, after any other. It gives nothing if the user cancels. */
  private async search<T>(title: string, call: (worker: Engine) => Promise<T>): Promise<T | undefined> {
    while (this.worker) await this.worker.closed;
    const worker = new Engine();
    this.worker = worker;
    void worker.closed.then(() => {
      this.worker = undefined;
      this.progress.hide();
    });
    worker.on("reportShare", (share) => this.progress.show(title, share));
    try {
      return await Promise.race([call(worker), worker.closed.then(() => undefined)]);
    } finally {
      worker.close();
    }
  }

  private drill(request: ReportRequest, report: Report, isOwn: boolean, habit: Habit | null): void {
    if (this.worker) return;
    const begin = () => void this.setPuzzles(request, report.player, habit);
    const text = `These errors are ${report.player}'s. They would join your own puzzles, and come back until you know them.`;
    if (isOwn) begin();
    else ask("Drill another player's errors?", [text], "Add them", begin);
  }

  /** Each puzzle is stored as it is found, so cancelling loses none. */
  private async setPuzzles(request: ReportRequest, player: string, habit: Habit | null): Promise<void> {
    let added = Promise.resolve(0);
    const title = "Making puzzles";
    this.progress.show(title, 0);
    await this.search(title, async (worker) => {
      worker.on("puzzle", (pgn) => {
        added = added.then(async (count) => count + (await addPuzzles(pgn)).counts.added);
      });
      await worker.call("setPuzzles", request, habit, await readDeck());
    });
    await noteUnbacked("added", await added);
    const selection = { habit, player: habit && player, ahead: habit !== null };
    const { total, due } = await librarian.call("countPuzzles", await readDeck(), selection);
    const address = `#${["drill", ...(habit ? [habit, player] : [])].map(encodeURIComponent).join("/")}`;
    if (total === 0) mention("None of these errors has an answer that is clear enough for a puzzle.");
    else if (this.element.isConnected) location.assign(address);
    else mention(`${counted(due, "puzzle")} to drill.`, html("a", { href: address }, "Go to the drill"));
  }
}

/** The names that are not the user's, the commonest first. */
function opponentsIn(rows: Row[]): string[] {
  const counts = new Map<string, number>();
  for (const game of rows.filter(({ isPlayedHere }) => !isPlayedHere)) {
    const own = game.players[["White", "Black"].indexOf(library.sideOf(game) ?? "")];
    for (const { name } of game.players) if (name !== own?.name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((one, other) => other[1] - one[1]).map(([name]) => name);
}

function invitation(): HTMLElement {
  return card(
    "No games yet",
    html("p", {}, "The report finds the habits that cost you most across your games, and turns them into puzzles."),
    row(
      html("a", { href: "#review", class: "button main" }, "Add your games"),
      html("a", { href: "#play", class: "button" }, "Play a game"),
    ),
  );
}
