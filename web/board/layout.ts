// The layout of every screen with a board. The board and the remark about it fit together at any size,
// and the pane has everything else.

import { Board } from "./board.ts";
import { button, type Child, fill, html, svg } from "./dom.ts";
import type { Side } from "./types.ts";

/** Strokes in a square of 24. */
const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
};

export interface Control {
  label: string;
  icon?: keyof typeof ICONS;
  key?: string;
  action: () => void;
}

export class Layout {
  readonly board = new Board();
  readonly pane = html("div", { class: "pane" });
  private readonly controls = html("div", { class: "controls" });
  private readonly remark = html("section", {
    class: "card remark",
    "aria-label": "Comment",
    "aria-live": "polite",
    tabindex: 0,
  });
  private readonly plates = { White: html("div", { class: "plate" }), Black: html("div", { class: "plate" }) };
  private readonly table = html("div", { class: "table" }, this.plates.Black, this.board.element, this.plates.White);
  readonly element = html("div", { class: "layout" }, this.table, this.controls, this.remark, this.pane);
  private readonly keys = new Map<string, () => void>();
  readonly flip: Control = {
    label: "Flip",
    icon: "flip",
    key: "f",
    action: () => this.face(this.board.isFlipped ? "White" : "Black"),
  };

  constructor() {
    document.addEventListener("keydown", (event) => {
      const action = this.keys.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
      const isTaken = event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey;
      if (!action || isTaken || !this.element.isConnected) return;
      if ((event.target as Element).closest("input:not([type=checkbox]), textarea, select, dialog")) return;
      event.preventDefault();
      action();
    });
  }

  /** `shown` get buttons, and `hidden` only their keys. */
  setControls(shown: Control[], hidden: Control[] = []): void {
    for (const { key, action } of [...shown, ...hidden]) if (key) this.keys.set(key, action);
    const make = ({ label, icon, key, action }: Control) => {
      const picture =
        icon && svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
      const title = key && `${label} (${key.replace("Arrow", "")})`;
      return button(picture ?? label, action, { "aria-label": icon && label, "aria-keyshortcuts": key, title });
    };
    fill(this.controls, ...shown.map(make));
  }

  /** Puts a side nearest the reader. */
  face(side: Side): void {
    this.board.turn(side === "Black");
    this.table.prepend(this.plates[side === "White" ? "Black" : "White"]);
    this.table.append(this.plates[side]);
  }

  label(side: Side, name: Child, ...details: Child[]): void {
    fill(this.plates[side], html("b", { class: side }, name), ...details);
  }

  /** Replaces the remark, and brings it and the board into sight. Any focus in the old one stays in the new. */
  say(...children: Child[]): void {
    const hadFocus = this.remark.contains(document.activeElement);
    fill(this.remark, ...children).scrollTop = 0;
    this.element.scrollTop = 0;
    if (hadFocus) this.focusRemark();
  }

  focusRemark(): void {
    (this.remark.querySelector<HTMLElement>(".main") ?? this.remark).focus({ preventScroll: true });
  }
}

/** The controls that step through a game. Each place may be absent. */
export function stepping<P>(
  show: (place: P | undefined) => void,
  places: () => Record<"first" | "back" | "forward" | "last", P | undefined>,
): Control[] {
  const controls = [
    { label: "Start", icon: "first", key: "Home" },
    { label: "Back", icon: "back", key: "ArrowLeft" },
    { label: "Forward", icon: "forward", key: "ArrowRight" },
    { label: "End", icon: "last", key: "End" },
  ] as const;
  return controls.map((control) => ({ ...control, action: () => show(places()[control.icon]) }));
}
