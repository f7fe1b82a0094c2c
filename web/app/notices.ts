// What the user must not miss, whichever screen is open; and ways for them to take text away.

import { button, type Child, html } from "../board/dom.ts";

export const notices = html("div", { class: "notices", role: "alert" });

/** A notice that is on the page already is not repeated. */
function post(text: string, action?: Child): HTMLElement | undefined {
  if ([...notices.querySelectorAll("p")].some((shown) => shown.textContent === text)) return undefined;
  const notice: HTMLElement = html(
    "div",
    { class: "card row" },
    html("p", {}, text),
    action,
    button("Dismiss", () => notice.remove()),
  );
  return notices.appendChild(notice);
}

/** A notice that stays until it is dismissed. */
export function notify(text: string, action?: Child): void {
  post(text, action);
}

/** A notice that goes with the user's next click, or with the screen. */
export function mention(text: string, action?: Child): void {
  const notice = post(text, action);
  for (const kind of ["click", "hashchange"]) addEventListener(kind, () => notice?.remove(), { once: true });
}

export function download(name: string, ...pgn: string[]): void {
  const href = URL.createObjectURL(new Blob(pgn, { type: "application/x-chess-pgn" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const DAYS = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** A day such as `2026-03-01`, as the user's language writes it. A month or a year alone stays as it is. */
export function dayName(date: string): string {
  return date.length === 10 ? DAYS.format(Date.parse(date.replaceAll(".", "-"))) : date;
}
