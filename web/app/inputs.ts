// Controls for the screens that have no board.

import { button, html } from "../board/dom.ts";

export function checkbox(text: string): { label: HTMLElement; box: HTMLInputElement } {
  const box = html("input", { type: "checkbox" });
  return { label: html("label", { class: "tick" }, box, text), box };
}

/** `options` has each one's value and text. A value that is not among them leaves the first chosen. */
export function select(name: string, options: [string, string][], value: string, choose: (value: string) => void) {
  const items = options.map(([own, text]) =>
    html("option", { value: own, selected: own === value ? "" : undefined }, text),
  );
  const menu = html("select", { "aria-label": name }, ...items);
  menu.onchange = () => choose(menu.value);
  return menu;
}

export function fileButton(label: string, take: (files: File[]) => void): HTMLButtonElement {
  const input = html("input", { type: "file", multiple: "" });
  input.onchange = () => {
    take([...(input.files ?? [])]);
    input.value = "";
  };
  return button(label, () => input.click());
}

/** Makes a function that runs `work` soon. Calls that come while it runs lead to one more run, however many they are. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let isWaiting = false;
  return () => {
    if (isWaiting) return last;
    isWaiting = true;
    last = last
      .catch(() => {})
      .then(() => {
        isWaiting = false;
        return work();
      });
    return last;
  };
}
