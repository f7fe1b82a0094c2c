// The face of a clock. The coached game keeps the time; between its reports a face only counts down.

import type { Seat } from "#types";
import { html } from "../board/dom.ts";
import { timeText } from "../board/moves.ts";

/** In milliseconds. Below this a clock is red, and shows tenths. */
const SHORT_TIME = 20_000;
const TICK_MILLISECONDS = 100;

export class ClockFace {
  readonly element = html("span", { class: "clock", role: "timer", hidden: "" });
  private timer = 0;
  private wasShort = true;

  /** `onShort` hears when the running time becomes short. */
  constructor(private readonly onShort: () => void) {}

  set({ time, isRunning }: Seat): void {
    const since = performance.now();
    clearInterval(this.timer);
    this.element.hidden = time === null;
    this.element.classList.toggle("running", isRunning);
    if (time === null) return;
    this.show(time, isRunning);
    if (!isRunning) return;
    this.timer = window.setInterval(() => this.show(time - (performance.now() - since), true), TICK_MILLISECONDS);
  }

  private show(time: number, isRunning: boolean): void {
    const left = Math.max(time, 0);
    const isShort = left < SHORT_TIME;
    const text = timeText(left) + (isShort ? `.${Math.floor(left / 100) % 10}` : "");
    if (this.element.textContent !== text) this.element.textContent = text;
    this.element.classList.toggle("short", isShort);
    if (isShort && isRunning && !this.wasShort) this.onShort();
    this.wasShort = isShort;
  }
}
