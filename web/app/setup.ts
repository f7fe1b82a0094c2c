// The form for a new game, and the choices that it remembers.

import FIRST_VISIT from "#first-visit" with { type: "json" };
import type { BookChoice, FirstVisit, Preferences, Setup, SideChoice } from "#types";
import { ask, fill, html } from "../board/dom.ts";
import { BookForm } from "./book-form.ts";
import { opponent } from "./engine.ts";
import { checkbox, select } from "./inputs.ts";
import { field } from "./parts.ts";
import { currentRating } from "./rating.ts";
import { readSetting, writeSetting } from "./storage.ts";

export type Choices = Setup & Preferences & { book: BookChoice | null };

export const FIRST = FIRST_VISIT as unknown as FirstVisit;
const SETTING = "setup";
const SIDES: Record<SideChoice, string> = {
  White: "White",
  Black: "Black",
  Random: "Either, by chance",
  Both: "Both: two people",
};
const CLOCKS = ["1+0", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0"];
const OTHER_CLOCK = "other";
const LEVEL_STEP = 50;

export async function lastChoices(): Promise<Choices> {
  return { ...FIRST.setup, ...FIRST.status.preferences, book: null, ...(await readSetting<Partial<Choices>>(SETTING)) };
}

export async function rememberChoices(changes: Partial<Choices>): Promise<void> {
  await writeSetting(SETTING, { ...(await lastChoices()), ...changes });
}

function tick(text: string, isOn: boolean) {
  const parts = checkbox(text);
  parts.box.checked = isOn;
  return parts;
}

function text(value: string, attributes: Record<string, string> = {}): HTMLInputElement {
  return html("input", { value, spellcheck: "false", autocapitalize: "off", autocomplete: "off", ...attributes });
}

/** One of the usual time controls, or any other. */
function clockFields(last: string) {
  const other = text(last, { placeholder: "7+5 or 40/90+30" });
  const otherField = field("Time control", other);
  const options: [string, string][] = [
    ["", "None"],
    ...CLOCKS.map((name): [string, string] => [name, name]),
    [OTHER_CLOCK, "Other…"],
  ];
  const show = () => {
    otherField.hidden = menu.value !== OTHER_CLOCK;
  };
  const menu = select("Clock", options, !last || CLOCKS.includes(last) ? last : OTHER_CLOCK, show);
  show();
  return {
    fields: [field("Clock", menu), otherField],
    value: () => (menu.value === OTHER_CLOCK ? other.value : menu.value),
  };
}

/** The form stays open, with the reason, if `begin` fails. */
export function askForSetup(last: Choices, begin: (choices: Choices) => Promise<void>): void {
  if (document.querySelector("dialog[open]")) return;
  const [min, max] = FIRST.levels;
  const level = html("input", { type: "range", min, max, step: LEVEL_STEP });
  const levelName = html("b");
  const setLevel = (rating: number) => {
    level.valueAsNumber = rating;
    fill(levelName, level.value === level.max ? "full strength" : level.value);
  };
  level.oninput = () => setLevel(level.valueAsNumber);
  setLevel(last.level);
  const rating = html("p", { class: "faint" }, "Games with no hint, undo or stop by the coach give you a rating.");
  void currentRating().then(
    (known) => known && fill(rating, `Your rating is ${known.text}. Each rated game moves the level to it.`),
  );

  const side = select("You play", Object.entries(SIDES), last.side ?? "White", () => {});
  const clock = clockFields(last.clock);
  const book = new BookForm(last.book, setLevel);
  const coach = tick("Stop me after a blunder", last.coach);
  const pace = tick("Portcullis takes a person's time", last.pace);
  const opening = text(last.opening, { list: "openings", placeholder: "Najdorf, B90 or 1. e4 e5" });
  const fen = text(last.fen);
  const name = text(last.name, { placeholder: "Player" });
  const chess960 = tick("Chess960", last.chess960);
  const openings = html("datalist", { id: "openings" });
  opening.onfocus = async () => {
    opening.onfocus = null;
    fill(openings, ...(await opponent.call("openingNames")).map((value) => html("option", { value })));
  };
  const more = html(
    "details",
    { open: last.opening || last.fen || last.chess960 ? "" : undefined },
    html("summary", {}, "Another start, and your name"),
    ...[field("Opening", opening), openings, field("FEN", fen), chess960.label, field("Your name", name)],
  );
  const fields = [
    field(html("span", {}, "Level ", levelName), level),
    rating,
    field("You play", side),
    ...clock.fields,
  ];
  ask("New game", [...fields, book.element, coach.label, pace.label, more], "Start", async () => {
    const choices = {
      ...{ level: level.valueAsNumber, side: side.value as SideChoice, clock: clock.value(), book: book.choice() },
      ...{ opening: opening.value, fen: fen.value, name: name.value },
      ...{ coach: coach.box.checked, pace: pace.box.checked, chess960: chess960.box.checked },
    };
    await begin(choices);
    await rememberChoices(choices);
  });
}
