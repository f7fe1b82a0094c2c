// The engine's best lines in the position on the board, as it finds them.

import type { LiveLine, LiveLines } from "#types";
import { button, fill, html } from "./dom.ts";
import { moveButton, signed, strip } from "./moves.ts";
import type { Place } from "./tree.ts";

/** The lines are drawn no more often than this, so that they can be read. */
const REDRAW_MILLISECONDS = 150;

export interface Listener {
  /** A line has been entered at one of its places. */
  onEnter(title: string, place: Place, line: Place[]): void;
  /** The best move or its winning chances have changed. */
  onBest(): void;
  onSwitch(): void;
}

export class LivePanel {
  private readonly score = html("b");
  private readonly status = html("span", { class: "faint" });
  private readonly toggle = button(undefined, () => this.switch(), {
    class: "switch",
    role: "switch",
    "aria-label": "Engine",
    "aria-checked": "true",
  });
  private readonly lines = html("div");
  readonly element = html(
    "div",
    { class: "card lines" },
    html("p", { class: "score" }, this.score, this.status, html("small", { class: "faint" }, "Engine"), this.toggle),
    this.lines,
  );
  isOn = true;
  best: LiveLine | undefined;
  /** The position that lines are wanted for. */
  private subject: { place: Place; fen: string } | undefined;
  private latest: LiveLines | undefined;
  private timer = 0;

  constructor(private readonly listener: Listener) {}

  get isSearching(): boolean {
    return this.subject !== undefined;
  }

  /** With no FEN, nothing is searched there, and `ending` may say why. */
  turnTo(place: Place, fen: string | undefined, ending?: string | null): void {
    this.subject = fen ? { place, fen } : undefined;
    this.best = this.latest = undefined;
    this.status.textContent = ending ?? (fen ? "Searching…" : "The engine is off.");
    fill(this.score);
    fill(this.lines).hidden = !this.isOn;
  }

  hear(found: LiveLines): void {
    if (found.fen !== this.subject?.fen) return;
    this.latest = found;
    this.timer ||= window.setTimeout(() => this.draw(), REDRAW_MILLISECONDS);
  }

  switch(): void {
    this.isOn = !this.isOn;
    this.toggle.ariaChecked = String(this.isOn);
    this.listener.onSwitch();
  }

  private draw(): void {
    const { latest, subject } = this;
    this.timer = 0;
    if (!latest || !subject) return;
    // The move under a finger, or with the focus, must still be there to be chosen.
    if (this.lines.matches(":active, :focus-within")) return void this.hear(latest);
    const strips = latest.lines.map(({ evaluation, moves }) => {
      const [title, line] = [signed(evaluation), subject.place.aside(moves)];
      const enter = (place: Place) => () => this.listener.onEnter(title, place, line);
      return strip(
        title,
        "engine",
        line.map((place, index) => moveButton(place, index === 0, enter(place))),
      );
    });
    fill(this.lines, ...strips);
    const [was, best] = [this.best, latest.lines[0]];
    this.best = best;
    this.score.textContent = signed(best?.evaluation);
    this.status.textContent = [`depth ${latest.depth}`, latest.opening].filter(Boolean).join(" · ");
    if (best?.chances !== was?.chances || best?.moves[0]?.san !== was?.moves[0]?.san) this.listener.onBest();
  }
}
