// What several screens have.

import { type Child, fill, html, sentence } from "../board/dom.ts";

export interface Screen {
  readonly element: HTMLElement;
  /** `path` is what follows the screen's name in the address. */
  enter(path: string[]): void | Promise<void>;
  leave?(): void;
}

/** A line to type or paste in. It is emptied when it has been sent, and if `send` fails it stays, with the reason. */
export function prompt(label: string, verb: string, send: (text: string) => unknown): HTMLFormElement {
  const input = html("textarea", {
    rows: 1,
    "aria-label": label,
    placeholder: label,
    enterkeyhint: "send",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  const fault = html("p", { class: "fault", role: "status" });
  const form = html("form", { class: "prompt" }, input, html("button", {}, verb), fault);
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    fill(fault);
    try {
      await send(text);
    } catch (error) {
      input.value ||= text;
      fill(fault, sentence(error)).scrollIntoView({ block: "nearest" });
    }
  };
  return form;
}

export function field(label: Child, control: HTMLElement): HTMLElement {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** Opens the Analyse screen after some moves from a position. */
export function analyse(fen: string, moves: string[]): void {
  location.hash = `#analyse/${[fen, moves.join(" "), moves.length].map(encodeURIComponent).join("/")}`;
}

/** Opens the Play screen in a position, with the user to move. */
export function playFrom(fen: string): void {
  location.hash = `#play/from/${encodeURIComponent(fen)}`;
}
