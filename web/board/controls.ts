// Buttons with pictures, and their keys.

import { button, svg } from "./dom.ts";

/** Strokes in a square of 24. */
const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  game: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-4",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  arrow: "M5 19L18 6M9 5h10v10",
  note: "M4 5h16v11H11l-5 4v-4H4z",
  promote: "M12 20V8M7 13l5-5 5 5M5 4h14",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  sound: "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
};

/** The wheel makes a step for this many pixels. A notch is more than that, and a touchpad sends a few at a time. */
const WHEEL_STEP = 40;

export interface Control {
  label: string;
  icon?: keyof typeof ICONS;
  key?: string;
  action: () => void;
}

export function controlButton({ label, icon, key, action }: Control): HTMLButtonElement {
  const picture = icon && svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
  const title = key ? `${label} (${key.replace("Arrow", "")})` : icon && label;
  return button(picture ?? label, action, { "aria-label": icon && label, "aria-keyshortcuts": key, title });
}

/** The keys work while `screen` is on the page, unless text is being typed. An empty prompt leaves the arrows to them. */
export function listenForKeys(screen: HTMLElement, controls: Control[]): void {
  document.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const control = controls.find((control) => control.key === key);
    const isTaken = event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey;
    if (!control || isTaken || !screen.isConnected) return;
    const target = event.target as Element;
    const isSpare = ["ArrowLeft", "ArrowRight"].includes(key) && target.matches(".prompt :placeholder-shown");
    if (!isSpare && target.closest("input:not([type=checkbox]), textarea, select, dialog")) return;
    event.preventDefault();
    control.action();
  });
}

/** The wheel steps while it is over `board`, unless `screen` needs it for scrolling. */
export function listenForWheel(screen: HTMLElement, board: HTMLElement, back: Control, forward: Control): void {
  let turned = 0;
  const turn = (event: WheelEvent) => {
    if (event.ctrlKey || screen.scrollHeight > screen.clientHeight) return;
    event.preventDefault();
    turned += event.deltaY;
    if (Math.abs(turned) < WHEEL_STEP) return;
    (turned < 0 ? back : forward).action();
    turned = 0;
  };
  board.addEventListener("wheel", turn, { passive: false });
}
