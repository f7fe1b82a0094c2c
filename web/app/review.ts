// One stored game, at `#review/ID/PLY`: its review, and the variations and notes that the user adds.

import type { StoredGame } from "#types";
import { button, fill, html, remember, row } from "../board/dom.ts";
import type { Place } from "../board/tree.ts";
import { Viewer } from "../review/viewer.ts";
import { assistant } from "./assistant.ts";
import { coalesced } from "./inputs.ts";
import { library } from "./library.ts";
import { download } from "./notices.ts";
import { playFrom, prompt, type Screen } from "./parts.ts";
import { reviewer } from "./reviewer.ts";
import { soundSwitch } from "./sounds.ts";

export class ReviewScreen implements Screen {
  readonly element = html("div", { class: "screen" });
  private readonly state = html("div", { class: "card review-state" });
  private readonly progress = html("progress", { "aria-label": "The review" });
  /** The same news, beside the board. */
  private readonly waiting = html("p", { class: "faint", "aria-live": "off" });
  private readonly viewer: Viewer;
  /** The game that the address names. */
  private wanted: { id: string; ply: number } | undefined;
  /** The game on the board, as it was last read or saved. */
  private shown: StoredGame | undefined;
  private depth: "none" | "quick" | "full" = "none";
  /** Reading and saving take turns, so that neither undoes the other. */
  private readonly synchronise = coalesced(() => this.saveAndRead());
  private isEdited = false;

  constructor() {
    const actions = row(
      button("Play from here", () => playFrom(this.viewer.view.fen)),
      button("Save as PGN", () => download("game.pgn", this.viewer.view.pgn)),
      html("a", { href: "#review", class: "button" }, "All games"),
    );
    actions.classList.add("actions");
    const typing = prompt("Type a move", "Try", (text) => this.viewer.view.play([text]));
    this.viewer = new Viewer({
      assistant,
      onPlace: (place) => this.notePlace(place),
      onEdit: () => {
        this.isEdited = true;
        void this.synchronise();
      },
      waiting: this.waiting,
      above: [this.state],
      below: [typing, actions],
    });
    this.viewer.view.toolbar.append(soundSwitch());
    library.watch((ids) => this.wanted && (ids.length === 0 || ids.includes(this.wanted.id)) && this.synchronise());
    reviewer.watch(() => this.showState());
  }

  async enter([id = "", ply]: string[]): Promise<void> {
    await this.synchronise();
    this.wanted = { id, ply: Number(ply) || 0 };
    const isOpen = this.shown?.id === id;
    await this.synchronise();
    if (this.shown?.id !== id) return;
    const { view } = this.viewer;
    if (isOpen)
      this.viewer.go(view.tree.find(history.state?.path ?? view.tree.mainLine[Number(ply) || 0]?.path() ?? []));
    if (this.depth === "none" && view.tree.mainLine.length > 1) reviewer.add([id], "full");
  }

  leave(): void {
    this.wanted = undefined;
    this.viewer.view.leave();
  }

  private notePlace(place: Place): void {
    if (!this.wanted || this.wanted.id !== this.shown?.id || !this.element.isConnected) return;
    const { tree } = this.viewer.view;
    remember(`#review/${this.wanted.id}/${tree.mainLine.indexOf(tree.anchor(place))}`, { path: place.base.path() });
  }

  private async saveAndRead(): Promise<void> {
    const { view } = this.viewer;
    if (this.isEdited && this.shown) {
      const [{ id, pgn: base }, pgn] = [this.shown, view.pgn];
      this.isEdited = false;
      this.shown = { id: await library.saveEdited(id, base, pgn), pgn };
      if (this.wanted?.id === id) this.wanted.id = this.shown.id;
    }
    const { wanted } = this;
    if (!wanted) return;
    const [game, listing, rules] = await Promise.all([
      library.game(wanted.id),
      library.listing(wanted.id),
      assistant.rules(),
    ]);
    // An edit that has come meanwhile is saved first, in the next turn.
    if (wanted !== this.wanted || this.isEdited) return;
    if (!game) return this.showMissing();
    if (!view.element.isConnected) fill(this.element, view.element);
    if (game.id === this.shown?.id && game.pgn === this.shown.pgn) return;
    const isSame = game.id === this.shown?.id;
    const path: string[] | undefined = isSame ? view.current.base.path() : history.state?.path;
    const side = (listing && library.sideOf(listing)) || null;
    const reviewed = rules("reviewedGame", game.pgn, side);
    this.shown = game;
    this.depth = reviewed.review ? (reviewed.review.isQuick ? "quick" : "full") : "none";
    if (!isSame) view.layout.face(side ?? "White");
    await view.load(game.pgn, true, (tree) => {
      this.viewer.present(reviewed);
      return path ? tree.find(path) : (tree.mainLine[wanted.ply] ?? tree.start);
    });
    this.showState();
  }

  private showMissing(): void {
    const all = html("a", { href: "#review" }, "All games");
    const text = html("p", { class: "card" }, "That game is not kept in this browser. ", all);
    this.shown = undefined;
    fill(this.element, html("div", { class: "page" }, text));
  }

  /** Says how far the review has come, unless it is a full one. */
  private showState(): void {
    const id = this.shown?.id ?? "";
    const kind = reviewer.has(id) ? "running" : this.depth;
    this.progress.value = reviewer.shareOf(id);
    this.waiting.textContent =
      kind === "running" ? `The review is ${Math.floor(100 * this.progress.value)}% done.` : "";
    this.state.hidden = kind === "full" || this.viewer.view.tree.mainLine.length <= 1;
    if (this.state.dataset.kind === kind) return;
    this.state.dataset.kind = kind;
    const start = (label: string) => button(label, () => reviewer.add([this.shown?.id ?? ""], "full"));
    if (kind === "running") fill(this.state, html("p", {}, "Reviewing…"), this.progress);
    else if (kind === "quick") fill(this.state, html("p", {}, "This is a quick review."), start("Deepen"));
    else fill(this.state, html("p", {}, "This game has no review."), start("Review it"));
  }
}
