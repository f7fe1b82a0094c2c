// The card beside the board: what is said of a place, its lines, and the moves that can follow.

import { type Child, fill, html } from "./dom.ts";
import { moveButton, strip } from "./moves.ts";
import type { Place } from "./tree.ts";

export class Remark {
  private readonly text = html("div", { class: "said", "aria-live": "polite", tabindex: 0 });
  /** One of the engine's lines, which has been entered. */
  private readonly pinned = html("div");
  private readonly answers = html("div", { class: "answers" });
  private readonly branches = html("div", { class: "branches" });
  readonly element = html(
    "section",
    { class: "card remark", "aria-label": "Comment" },
    ...[this.text, this.branches, this.answers],
  );
  private readonly buttons = new WeakMap<Place, HTMLElement>();
  private lit: HTMLElement | undefined;

  /** `onEnter` gets a place in a line, with all that line's places. */
  constructor(
    private readonly onChoose: (place: Place) => void,
    private readonly onEnter: (place: Place, line: Place[]) => void,
  ) {}

  /** A row of buttons stays in sight however long the text is. Any focus in the old remark stays in the new. */
  say(children: Child[], tone?: string): void {
    const hadFocus = this.element.contains(document.activeElement);
    const isRow = (child: Child) => child instanceof HTMLElement && child.classList.contains("row");
    fill(this.text, ...children.filter((child) => !isRow(child)), fill(this.pinned));
    fill(this.answers, ...children.filter(isRow));
    this.element.dataset.tone = tone ?? "";
    requestAnimationFrame(() => this.text.scrollTo(0, 0));
    if (hadFocus && !this.element.contains(document.activeElement)) this.focus();
  }

  focus(): void {
    (this.element.querySelector<HTMLElement>(".main") ?? this.text).focus({ preventScroll: true });
  }

  /** A line that can be entered at any of its moves. */
  line(title: string, kind: string, places: Place[]): Child {
    const buttons = places.map((place, index) => {
      const element = moveButton(place, index === 0, () => this.onEnter(place, places));
      this.buttons.set(place, element);
      return element;
    });
    return places.length > 0 && strip(title, kind, buttons);
  }

  pin(title: string, places: Place[]): void {
    fill(this.pinned, this.line(title, "note", places));
  }

  /** Enters the line of a kind at its first move, if there is one. */
  enter(kind: string): void {
    this.text.querySelector<HTMLElement>(`.line.${kind} .move`)?.click();
  }

  /** Lights a place in its line, and offers some moves to go on with. */
  show(place: Place, branches: Place[]): void {
    const hadFocus = this.branches.contains(document.activeElement);
    const choose = (branch: Place) =>
      Object.assign(
        moveButton(branch, true, () => this.onChoose(branch)),
        { tabIndex: 0 },
      );
    fill(this.branches, branches.length > 0 && strip("Next", "next", branches.map(choose)));
    if (hadFocus) this.focus();
    this.lit?.removeAttribute("aria-current");
    this.lit = this.buttons.get(place);
    this.lit?.setAttribute("aria-current", "true");
    requestAnimationFrame(() => this.lit?.scrollIntoView({ block: "nearest", inline: "center" }));
  }
}
