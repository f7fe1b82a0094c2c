// The stored games as a list, which can be searched, and whose games can be chosen several at a time.

import type { Depth, ListedPlayer } from "#types";
import { ask, button, type Child, fill, html, row } from "../board/dom.ts";
import { checkbox, coalesced } from "./inputs.ts";
import { isInPlay, library, type Row } from "./library.ts";
import { counted, dayName, download } from "./notices.ts";
import { needsReview, reviewer } from "./reviewer.ts";
import { watch } from "./storage.ts";

/** The list grows by this many at a time. */
const PAGE = 30;
const LOCAL_DAYS = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export class GameList {
  private readonly title = html("h2", {}, "Games");
  private readonly search = html("input", {
    type: "search",
    "aria-label": "Search the games",
    placeholder: "Search",
  });
  private readonly all = checkbox("All");
  private readonly actions = row();
  private readonly tools = html("div", { class: "list-tools" }, this.all.label, this.actions);
  private readonly items = html("ul", { class: "games" });
  private readonly empty = html("p", { class: "faint" });
  private readonly more = button("Show more", () => this.show(this.shown + PAGE));
  readonly element = html(
    "section",
    { class: "card", hidden: "" },
    html("div", { class: "list-head" }, this.title, this.search),
    ...[this.tools, this.items, this.empty, this.more],
  );

  private rows: Row[] = [];
  /** Those that the search finds. */
  private found: Row[] = [];
  private readonly chosen = new Set<string>();
  private shown = PAGE;
  /** By what each shows. One that has not changed stays in the page, so that it keeps the focus and takes a click. */
  private drawn = new Map<string, HTMLElement>();

  constructor() {
    this.search.oninput = () => this.show(PAGE);
    this.all.box.ariaLabel = "Choose all";
    this.all.box.onchange = () => {
      for (const { id } of this.found) this.choose(id, this.all.box.checked);
      this.show();
    };
    for (const shelf of ["listings", "settings"] as const) watch(shelf, () => this.element.isConnected && this.enter());
    let queued = 0;
    reviewer.watch(() => {
      if (queued !== reviewer.size && this.element.isConnected) this.show();
      queued = reviewer.size;
    });
  }

  readonly enter = coalesced(async () => {
    this.rows = await library.listings();
    this.element.hidden = false;
    this.show();
  });

  private choose(id: string, isChosen: boolean): void {
    if (isChosen) this.chosen.add(id);
    else this.chosen.delete(id);
  }

  private show(length = this.shown): void {
    const { rows } = this;
    const words = plain(this.search.value).split(/\s+/).filter(Boolean);
    const matches = (text: string) => words.every((word) => text.includes(word));
    this.found = words.length > 0 ? rows.filter((game) => matches(searchText(game))) : rows;
    this.shown = length;
    const count = counted(rows.length, "game");
    this.title.textContent =
      rows.length === 0 ? "No games yet" : words.length > 0 ? `${this.found.length} of ${count}` : count;
    this.empty.textContent =
      rows.length > 0
        ? "No game has all those words."
        : "Each game that you play or add is listed here, and the coach explains its errors. Nothing is uploaded.";
    this.empty.hidden = this.found.length > 0;
    this.search.hidden = rows.length === 0;
    this.tools.hidden = this.found.length === 0;
    this.more.hidden = this.found.length <= length;
    this.drawItems(this.found.slice(0, length));
    this.drawTools();
  }

  private drawItems(rows: Row[]): void {
    const drawn = new Map<string, HTMLElement>();
    for (const game of rows) {
      const key = JSON.stringify([game, library.sideOf(game), reviewer.has(game.id)]);
      const item = this.drawn.get(key) ?? this.item(game);
      for (const box of item.querySelectorAll("input")) box.checked = this.chosen.has(game.id);
      drawn.set(key, item);
    }
    this.drawn = drawn;
    arrange(this.items, [...drawn.values()]);
  }

  /** They act on the chosen games that the search finds. With none chosen, a review is offered for all that lack one. */
  private drawTools(): void {
    const chosen = this.found.filter(({ id }) => this.chosen.has(id));
    const ids = (rows: Row[]) => rows.map(({ id }) => id);
    const idle = (chosen.length > 0 ? chosen : this.found).filter(({ id }) => !reviewer.has(id));
    const review = (verb: string, rows: Row[], depth: Depth) =>
      rows.length > 0 && button(`${verb} ${counted(rows.length, "game")}`, () => reviewer.add(ids(rows), depth));
    const remove = () =>
      ask(
        `Delete ${counted(chosen.length, "game")}?`,
        ["Any reviews and notes are deleted too."],
        "Delete",
        async () => {
          await library.remove(ids(chosen));
          this.chosen.clear();
        },
      );
    const unreviewed = idle.filter(needsReview);
    this.all.box.checked = chosen.length > 0 && chosen.length === this.found.length;
    this.all.box.indeterminate = chosen.length > 0 && !this.all.box.checked;
    const quick = idle.filter(({ review }) => review === "quick");
    fill(
      this.actions,
      review("Review", unreviewed, unreviewed.length > 1 ? "quick" : "full"),
      (chosen.length > 0 || (unreviewed.length === 0 && !reviewer.isBusy)) && review("Deepen", quick, "full"),
      chosen.length > 0 && button("Save as PGN", async () => download("games.pgn", await library.pgnOf(ids(chosen)))),
      chosen.length > 0 && button(`Delete ${counted(chosen.length, "game")}`, remove, { class: "fault" }),
    );
  }

  private item(game: Row): HTMLElement {
    const { id, players, heading } = game;
    const side = library.sideOf(game);
    const [own, other] = side === "Black" ? [players[1], players[0]] : players;
    const box = html("input", { type: "checkbox", "aria-label": `Choose ${heading}` });
    box.onchange = () => {
      this.choose(id, box.checked);
      this.drawTools();
    };
    const isUnfinished = isInPlay(game);
    const hasNames = players[0].name !== "White" || players[1].name !== "Black";
    const names = side
      ? nameOf(other)
      : hasNames
        ? [...nameOf(own), " – ", ...nameOf(other)]
        : [game.event ?? "A game"];
    const accuracies = (side ? [own] : players).flatMap(({ accuracy }) => (accuracy === null ? [] : `${accuracy}%`));
    const outcome = outcomeOf(game);
    const had = `You had ${side}`;
    const disc = side && html("span", { class: `disc ${side}`, role: "img", "aria-label": had, title: had });
    const link = html(
      "a",
      { href: `#review/${id}` },
      html("span", { class: "outcome", "data-outcome": outcome }, outcome),
      html("span", { class: "names" }, ...names),
      html("span", { class: "faint about" }, disc, detailsOf(game).join(" · ")),
      !isUnfinished &&
        html(
          "b",
          { class: "accuracy" },
          accuracies.join(" · "),
          accuracies.length === 1 && html("small", { class: "faint" }, " accurate"),
        ),
      !isUnfinished && html("span", { class: "faint depth" }, stateOf(game)),
    );
    const playOn = isUnfinished && html("a", { href: `#play/${id}`, class: "play-on" }, "Play on");
    return html("li", {}, html("label", { class: "tick" }, box), link, playOn);
  }
}

function nameOf({ name, rating }: ListedPlayer): Child[] {
  return [html("b", {}, name), rating !== null && html("span", { class: "faint" }, ` ${rating}`)];
}

function outcomeOf(game: Row): string {
  const side = library.sideOf(game);
  if (game.result === "*") return "…";
  if (!game.winner) return side ? "Draw" : "½–½";
  return side ? (game.winner === side ? "Won" : "Lost") : game.result.replace("-", "–");
}

function stateOf({ id, review }: Row): string {
  if (reviewer.has(id)) return "reviewing…";
  return { none: "not reviewed", lichess: "not reviewed", quick: "quick review", full: "full review" }[review];
}

function detailsOf(game: Row): string[] {
  const { date, time, speed, opening } = game;
  const day = time !== null ? LOCAL_DAYS.format(time) : date && dayName(date);
  return [day, speed, opening].filter((text) => typeof text === "string");
}

function searchText(game: Row): string {
  const { players, heading, event, date, speed, opening } = game;
  const names = players.flatMap(({ name, rating }) => [name, rating]);
  const state = [
    outcomeOf(game),
    game.result === "*" && "unfinished",
    library.sideOf(game),
    game.review === "quick" && "quick",
  ];
  return plain([...names, heading, event, date, speed, opening, ...state].filter(Boolean).join(" "));
}

/** In lower case, and with no accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Makes these the children of `parent`, and leaves in place those that are there already. */
function arrange(parent: HTMLElement, children: HTMLElement[]): void {
  const wanted = new Set<Element>(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
