import { button, html } from "../board/dom.ts";

/** How far some long work is, with a way to cancel it. It is hidden while there is none. */
export class Progress {
  private readonly title = html("span");
  private readonly bar = html("progress", { "aria-label": "Progress" });
  readonly element = html("div", { class: "card progress", hidden: "" }, this.title, this.bar);

  constructor(cancel: () => void) {
    this.element.append(button("Cancel", cancel));
  }

  get isShown(): boolean {
    return !this.element.hidden;
  }

  /** With no `share`, the bar shows only that the work goes on. */
  show(title: string, share?: number): void {
    this.element.hidden = false;
    this.title.textContent = title;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
