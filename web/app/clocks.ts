// The faces of a game's clocks. The coached game keeps the time; between its reports they only count down.

import { html } from "../board/dom.ts";
import type { Seat } from "./types.ts";

/** With tenths when time is short. */
function display(milliseconds: number): string {
  const whole = Math.floor(milliseconds / 1000);
  const two = (number: number) => String(number % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  if (whole < 20) return `0:${two(whole)}.${Math.floor(milliseconds / 100) % 10}`;
  return minutes < 60 ? `${minutes}:${two(whole)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(whole)}`;
}

/** It stops by itself once it has been taken off the board. `since` is when the seat was reported. */
export function clockFace({ time, isRunning }: Seat, since: number): HTMLElement | undefined {
  if (time === null) return undefined;
  const face = html("span", { class: isRunning ? "clock running" : "clock", role: "timer" });
  const tick = () => {
    face.textContent = display(Math.max(time - (isRunning ? performance.now() - since : 0), 0));
    if (isRunning) setTimeout(() => face.parentNode && tick(), 100);
  };
  tick();
  return face;
}
