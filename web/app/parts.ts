// What several screens have.

import { button, html } from "../board/dom.ts";

export const MAX_FILE_BYTES = 5 << 20;
export const TOO_LARGE = "it is over 5 MB; split it, or use the program at a terminal";

export interface Screen {
  readonly element: HTMLElement;
  /** `path` is what follows the screen's name in the address. */
  enter(path: string[]): void | Promise<void>;
  leave?(): void;
}

/** A line to type in, which is emptied when it is sent. */
export function prompt(label: string, verb: string, send: (text: string) => void): HTMLFormElement {
  const input = html("input", {
    "aria-label": label,
    placeholder: label,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  const form = html("form", { class: "prompt" }, input, html("button", {}, verb));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) send(input.value);
    input.value = "";
  };
  return form;
}

/** Opens the Analyse screen after some moves from a position. */
export function analyse(fen: string, moves: string[]): void {
  location.hash = addressOfAnalysis(fen, moves, moves.length);
}

export function addressOfAnalysis(fen: string, moves: string[], ply: number): string {
  return `#analyse/${[fen, moves.join(" "), ply].map(encodeURIComponent).join("/")}`;
}

export function fileButton(label: string, take: (files: File[]) => void): HTMLButtonElement {
  const input = html("input", { type: "file", multiple: "" });
  input.onchange = () => {
    take([...(input.files ?? [])]);
    input.value = "";
  };
  return button(label, () => input.click());
}
