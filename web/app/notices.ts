// What the user must not miss, whichever screen is open; and ways for them to take text away.

import { button, type Child, html } from "../board/dom.ts";

export const notices = html("div", { class: "notices", role: "alert" });

/** It stays until it is dismissed, and is not repeated meanwhile. */
export function notify(text: string, action?: Child): void {
  if ([...notices.querySelectorAll("p")].some((shown) => shown.textContent === text)) return;
  const notice: HTMLElement = html(
    "div",
    { class: "card row" },
    html("p", {}, text),
    action,
    button("Dismiss", () => notice.remove()),
  );
  notices.append(notice);
}

/** The engine's errors are clauses. */
export function sentence(error: unknown): string {
  const clause = error instanceof Error ? error.message : String(error);
  return `${/^[a-h][x1-8]/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1)}.`;
}

export function download(name: string, pgn: string): void {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
