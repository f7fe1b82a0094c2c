// The part of the form for a new game that chooses how the opponent opens.

import type { BookChoice } from "#types";
import { fill, html, row, sentence } from "../board/dom.ts";
import { keepFiles, openBook, playersIn, STORED_GAMES } from "./book.ts";
import { fileButton, select } from "./inputs.ts";
import { field } from "./parts.ts";

const KINDS: [string, string][] = [
  ["", "Any player"],
  ["player", "One player"],
  ["repertoire", "A repertoire"],
];
const NAMES_OFFERED = 200;
const WARNINGS_SHOWN = 3;

export class BookForm {
  private readonly kind: HTMLSelectElement;
  private readonly names = html("datalist", { id: "players" });
  private readonly player = html("input", { list: "players", autocomplete: "off", autocapitalize: "off" });
  private readonly playerField = field("Player", this.player);
  private readonly origin = html("span", { class: "faint" });
  private readonly files = row(
    fileButton("Choose PGN files", (files) => this.take(files)),
    this.origin,
  );
  private readonly summary = html("p", { class: "faint", role: "status" });
  readonly element: HTMLElement;
  private source: string;

  /** `onRating` hears the rating that a player's moves show. */
  constructor(
    last: BookChoice | null,
    private readonly onRating: (rating: number) => void,
  ) {
    this.source = last?.source ?? STORED_GAMES;
    this.player.value = last?.player ?? "";
    this.kind = select("Opens like", KINDS, last ? (last.player ? "player" : "repertoire") : "", () =>
      this.update(true),
    );
    this.player.onchange = () => this.preview();
    this.element = html(
      "div",
      { class: "stack" },
      ...[field("Opens like", this.kind), this.playerField, this.names, this.files, this.summary],
    );
    this.update(false);
  }

  /** It throws if the choice is not complete. */
  choice(): BookChoice | null {
    const [{ source }, kind, player] = [this, this.kind.value, this.player.value.trim()];
    if (kind === "player" && !player) throw new Error("name the player whom Portcullis should open like");
    if (kind === "repertoire" && source === STORED_GAMES) throw new Error("choose the repertoire's PGN file");
    return kind ? { source, player: kind === "player" ? player : null } : null;
  }

  private async take(files: File[]): Promise<void> {
    if (files.length === 0) return;
    this.source = await keepFiles(files);
    this.update(true);
  }

  private update(isChanged: boolean): void {
    const isPlayer = this.kind.value === "player";
    const stored = isPlayer ? "or use the games under Review" : "";
    this.playerField.hidden = !isPlayer;
    this.files.hidden = !this.kind.value;
    this.origin.textContent = this.source === STORED_GAMES ? stored : this.source;
    const offer = (names: string[]) =>
      fill(this.names, ...names.slice(0, NAMES_OFFERED).map((value) => html("option", { value })));
    if (isPlayer) playersIn(this.source).then(offer, (error) => fill(this.summary, sentence(error)));
    if (isChanged) void this.preview();
  }

  private async preview(): Promise<void> {
    const isComplete = this.kind.value === "player" ? this.player.value.trim() : this.source !== STORED_GAMES;
    const choice = isComplete && this.choice();
    fill(this.summary, choice && "Reading the games…");
    if (!choice) return;
    try {
      const { text, rating, warnings } = await openBook(choice);
      fill(this.summary, [text, ...warnings.slice(0, WARNINGS_SHOWN).map(sentence)].join(" "));
      if (rating) this.onRating(rating);
    } catch (error) {
      fill(this.summary, sentence(error));
    }
  }
}
