// The form for a new game.

import { button, type Child, fill, html, row } from "../board/dom.ts";
import { opponent } from "./engine.ts";
import { sentence } from "./notices.ts";
import type { Setup } from "./types.ts";

const SIDES = { White: "White", Black: "Black", Random: "Either, by chance", Both: "Both: two people" };
const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+0"];

export function field(label: Child, control: HTMLElement): HTMLElement {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

export function tick(label: string, isOn: boolean): [HTMLElement, HTMLInputElement] {
  const box = Object.assign(html("input", { type: "checkbox" }), { checked: isOn });
  return [html("label", { class: "tick" }, box, label), box];
}

function menu(options: Record<string, string>, chosen: string): HTMLSelectElement {
  const items = Object.entries(options).map(([value, text]) => html("option", { value }, text));
  return Object.assign(html("select", {}, ...items), { value: chosen });
}

/** The form stays open, with the reason, if `begin` fails. */
export function askForSetup(last: Setup, begin: (setup: Setup) => Promise<void>): void {
  const level = html("input", { type: "range", min: 600, max: 3500, step: 100, value: last.level });
  const rating = html("b");
  level.oninput = () => fill(rating, level.value === level.max ? "full strength" : level.value);
  level.dispatchEvent(new Event("input"));
  const side = menu(SIDES, last.side);
  const clock = menu({ "": "None", ...Object.fromEntries(CLOCKS.map((name) => [name, name])) }, last.clock);
  const [coachLabel, coach] = tick("Stop me after a blunder", last.coach);
  const [paceLabel, pace] = tick("Portcullis takes a person's time", last.pace);
  const opening = html("input", { list: "openings", placeholder: "Italian Game", value: last.opening });
  const fen = html("input", { spellcheck: "false", autocapitalize: "off", value: last.fen });
  const [chess960Label, chess960] = tick("Chess960", last.chess960);

  const openings = html("datalist", { id: "openings" });
  opening.onfocus = async () => {
    opening.onfocus = null;
    fill(openings, ...(await opponent.call("openingNames")).map((value) => html("option", { value })));
  };
  const elsewhere = html(
    "details",
    { open: last.opening || last.fen || last.chess960 ? "" : undefined },
    html("summary", {}, "Start from another position"),
    ...[field("Opening", opening), openings, field("FEN", fen), chess960Label],
  );
  const fault = html("p", { class: "fault", role: "alert" });
  const form = html(
    "form",
    {},
    html("h2", {}, "New game"),
    field(html("span", {}, "Level ", rating), level),
    ...[field("You play", side), field("Clock", clock), coachLabel, paceLabel, elsewhere, fault],
    row(
      html("button", { class: "main" }, "Start"),
      button("Cancel", () => dialog.close()),
    ),
  );
  const dialog = html("dialog", { "aria-label": "New game" }, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    const texts = { side: side.value, clock: clock.value, opening: opening.value, fen: fen.value };
    const ticks = { coach: coach.checked, pace: pace.checked, chess960: chess960.checked };
    begin({ level: level.valueAsNumber, ...texts, ...ticks }).then(
      () => dialog.close(),
      (error) => fill(fault, sentence(error)),
    );
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
