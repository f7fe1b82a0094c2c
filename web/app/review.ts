// The Review screen: the list of games, and at `#review/ID/PLACE` one of them.

import { button, card, fill, html, remember, row } from "../board/dom.ts";
import type { ReviewedGame } from "../board/types.ts";
import { Viewer } from "../review/viewer.ts";
import { coach } from "./engine.ts";
import { counted, download, sentence } from "./notices.ts";
import { analyse, fileButton, MAX_FILE_BYTES, type Screen, TOO_LARGE } from "./parts.ts";
import { reviewer } from "./reviewer.ts";
import { tick } from "./setup.ts";
import { allGames, type Game, newId, pgnOf, read, removeGame, write } from "./storage.ts";

const MAX_WARNINGS = 20;
/** The list grows by this many at a time. */
const PAGE = 50;

export class ReviewScreen implements Screen {
  readonly element = html("div", { class: "screen" });
  private readonly quick = tick("Quick review: eight times as fast, and less sure", false);
  private readonly messages = html("div", { role: "status" });
  private readonly games = html("section", { class: "card" });
  private readonly shelf = html("div", { class: "page" }, this.intake(), this.games);
  private listed = PAGE;

  private readonly viewer: Viewer;
  /** The game that the address names, and its review once that is on the board. */
  private wanted: { id: string; place: number } | undefined;
  private open: { id: string; annotated: string; review: ReviewedGame } | undefined;

  constructor() {
    const fen = () => this.open?.review.fen ?? "";
    const extra = row(
      button("Try other moves", () => analyse(fen(), this.viewer.current.path())),
      button("Save as PGN", () => download("game.pgn", this.open?.annotated ?? "")),
      html("a", { href: "#review" }, "All games"),
    );
    this.viewer = new Viewer({
      onPlace: (index) => remember(`#review/${this.open?.id}/${index}`),
      judge: (moves) => coach.call("judge", fen(), moves),
      extra,
    });
    const [, quickBox] = this.quick;
    quickBox.onchange = () => {
      reviewer.isQuick = quickBox.checked;
    };
    this.shelf.ondragover = (event) => event.preventDefault();
    this.shelf.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void this.take([...event.dataTransfer.files]);
    };
  }

  async enter([id, place]: string[]): Promise<void> {
    reviewer.onChange = () => this.shelf.isConnected && this.refresh();
    this.games.before(reviewer.progress.element);
    this.wanted = id ? { id, place: Number(place) || 0 } : undefined;
    const game = id ? await read("games", id) : undefined;
    if (id && !game) fill(this.messages, html("p", { class: "fault" }, "That game is not kept in this browser."));
    if (game && !(await this.reviewOf(game))) reviewer.add([game]);
    await this.refresh();
  }

  private async reviewOf({ id, annotated }: Game): Promise<ReviewedGame | undefined> {
    if (this.open?.id === id && this.open.annotated === annotated) return this.open.review;
    return annotated ? read("reviews", id) : undefined;
  }

  private async refresh(): Promise<void> {
    const { wanted } = this;
    const game = wanted && (await read("games", wanted.id));
    const review = game && (await this.reviewOf(game));
    const games = review ? [] : await allGames();
    if (wanted !== this.wanted || !this.element.isConnected) return;
    if (wanted && game?.annotated && review) {
      this.open = { id: game.id, annotated: game.annotated, review };
      fill(this.element, this.viewer.layout.element);
      this.viewer.open(review, wanted.place, game.side);
    } else {
      if (!this.shelf.isConnected) fill(this.element, this.shelf);
      this.list(games);
    }
  }

  private intake(): HTMLElement {
    const text = html("textarea", {
      rows: 4,
      "aria-label": "PGN",
      placeholder: "Paste PGN here, or drop files on this page",
      spellcheck: "false",
    });
    const paste = async () => {
      if (await this.take([new File([text.value], "")])) text.value = "";
    };
    const buttons = row(
      button("Review", paste, { class: "main" }),
      fileButton("Choose files", (files) => this.take(files)),
      this.quick[0],
    );
    return card("Review your games", text, buttons, this.messages);
  }

  /** Stores the games that are new and starts their review. It says whether nothing was amiss. */
  private async take(files: File[]): Promise<boolean> {
    const known = new Map(
      (await allGames()).flatMap((game) => [
        [game.pgn, game],
        [game.annotated, game],
      ]),
    );
    const taken = new Set<Game>();
    const faults: string[] = [];
    let added = 0;
    for (const file of files) {
      const complain = (clause: string) => faults.push(file.name ? `${file.name}: ${clause}.` : sentence(clause));
      if (file.size > MAX_FILE_BYTES) {
        complain(TOO_LARGE);
        continue;
      }
      const { games, warnings } = await coach.call("readGames", new Uint8Array(await file.arrayBuffer()));
      warnings.forEach(complain);
      if (games.length === 0) complain("there is no game in it");
      // The newest is listed first, and a file should keep its order.
      for (const listed of games.reverse()) {
        const game = known.get(listed.pgn) ?? { ...listed, id: newId() };
        if (!known.has(game.pgn)) added += Number(await write("games", game.id, game));
        known.set(game.pgn, game);
        taken.add(game);
      }
    }
    const kept = taken.size > added ? `, and ${taken.size - added} kept already` : "";
    fill(
      this.messages,
      taken.size > 0 && html("p", {}, `${counted(added, "new game")}${kept}.`),
      ...faults.slice(0, MAX_WARNINGS).map((fault) => html("p", { class: "fault" }, fault)),
      faults.length > MAX_WARNINGS && html("p", { class: "fault" }, `And ${faults.length - MAX_WARNINGS} more.`),
    );
    const games = [...taken].reverse();
    reviewer.add(games.filter((game) => !game.annotated));
    if (games.length === 1 && faults.length === 0) location.hash = `#review/${games[0]?.id}`;
    else await this.refresh();
    return faults.length === 0;
  }

  private list(games: Game[]): void {
    const waiting = games.filter((game) => !game.annotated && !reviewer.has(game.id));
    const act = (label: string, action: () => unknown) =>
      button(label, async () => {
        await action();
        await this.refresh();
      });
    const entry = (game: Game) => {
      const state = game.annotated ? undefined : reviewer.has(game.id) ? "waiting for its review" : "not reviewed";
      const link = html("a", { href: `#review/${game.id}` }, game.heading);
      const remove = act("Delete", () => confirm(`Delete ${game.heading}?`) && removeGame(game.id));
      Object.assign(remove, { className: "small", ariaLabel: `Delete ${game.heading}` });
      const details = html("p", { class: "faint details" }, [...game.details, state].filter(Boolean).join(" · "));
      const isUnfinished = game.pgn.trimEnd().endsWith("*");
      const playOn = isUnfinished && html("a", { href: `#play/${game.id}`, class: "small" }, "Play on");
      return html("li", {}, html("div", {}, link, details), playOn, remove);
    };
    const actions = row(
      waiting.length > 0 && act(`Review ${counted(waiting.length, "game")}`, () => reviewer.add(waiting)),
      button("Save all as PGN", () => download("games.pgn", pgnOf(games))),
    );
    fill(
      this.games,
      html("h2", {}, games.length > 0 ? counted(games.length, "game") : "No games yet"),
      html("p", { class: "faint" }, "The games that you play or add are kept in this browser, and go nowhere else."),
      games.length > 0 && actions,
      html("ul", { class: "games" }, ...games.slice(0, this.listed).map(entry)),
      games.length > this.listed && act("Show more", () => (this.listed += PAGE)),
    );
  }
}
