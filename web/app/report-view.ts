// Draws a report. Each of its positions leads to that move of its game, and each habit to its drill.

import type { Example, Habit, HabitCost, Report, Row, Section } from "#types";
import { button, type Child, html, row } from "../board/dom.ts";
import { accuracyChart, habitChart } from "./charts.ts";
import { diagram } from "./diagram.ts";
import { counted } from "./notices.ts";

/** So many habits are shown at first, and so many positions of the costliest. */
const FIRST_HABITS = 3;
const FIRST_POSITIONS = 2;
const LEGEND = "The move that was played is red, and a better one green. Choose a position to open its game.";

export interface Surroundings {
  /** Whether the report is about the user. */
  isOwn: boolean;
  /** Those of the games that it was made from, in their order. */
  ids: string[];
  /** With no habit, all the errors. */
  drill(habit: Habit | null): void;
  /** The user says that they are this player. */
  claim(): void;
}

export function drawReport(report: Report, around: Surroundings): Child[] {
  const { games, habits, sections } = report;
  const rows = sections.flatMap((section) => (section.topic === "habits" ? section.rows : []));
  const cards = habits.map((habit, index) =>
    habitCard(habit, rows.find((row) => row.habit === habit.habit)?.examples ?? [], index === 0, around),
  );
  const lesser = cards.splice(FIRST_HABITS);
  const others = sections.filter(({ topic }) => topic !== "habits" && topic !== "time");
  return [
    overview(report, around),
    cards.length > 0 && html("h2", { class: "part" }, "The habits that cost most"),
    ...cards,
    lesser.length > 0 &&
      html(
        "details",
        { class: "more" },
        html("summary", {}, counted(lesser.length, "more habit")),
        html("div", { class: "column" }, ...lesser),
      ),
    games.length > 1 && overTime(report, around.ids),
    ...others.map((section) => table(section, around.ids)),
  ];
}

function overview({ player, games, summary, habits }: Report, around: Surroundings): HTMLElement {
  return html(
    "section",
    { class: "card" },
    html("h2", {}, `${around.isOwn ? "You" : player}: ${counted(games.length, "game")}`),
    html("div", {}, ...paragraphs(summary)),
    row(
      habits.length > 0 && button("Drill all these errors", () => around.drill(null)),
      !around.isOwn && button(`I am ${player}`, around.claim),
    ),
  );
}

function habitCard(
  { habit, name, cure, times, games, share }: HabitCost,
  examples: Example[],
  isFirst: boolean,
  { drill, ids }: Surroundings,
): HTMLElement {
  const facts = `${counted(times, "time")} in ${counted(games, "game")} · ${Math.round(share)}% of what all the errors cost`;
  const shown = examples.slice(0, isFirst ? FIRST_POSITIONS : 0);
  const others = examples.slice(shown.length);
  const noun = isFirst ? "more position" : examples.length < times ? "of the costliest position" : "position";
  const title = others.length === 1 && !isFirst ? "1 position" : counted(others.length, noun);
  return html(
    "section",
    { class: "card habit" },
    html(
      "div",
      { class: "habit-head" },
      html("div", {}, html("h3", {}, name), html("p", { class: "faint details" }, facts)),
      button("Drill this", () => drill(habit), { class: "main", "aria-label": `Drill this: ${name}` }),
    ),
    html("p", {}, cure),
    shown.length > 0 && html("p", { class: "faint details" }, LEGEND),
    shown.length > 0 && figures(shown, ids),
    others.length > 0 && positions([title], others, ids),
  );
}

function overTime(report: Report, ids: string[]): HTMLElement {
  const habits = report.periods.length > 1 ? report.habits.slice(0, 2 * FIRST_HABITS) : [];
  return html(
    "section",
    { class: "card" },
    html("h2", {}, "Over time"),
    accuracyChart(report, (game) => location.assign(`#review/${ids[game]}`)),
    ...paragraphs(report.sections.find(({ topic }) => topic === "time")?.remarks ?? []),
    habits.length > 0 && html("h3", {}, "Each habit in times a game, from the earliest games to the latest"),
    habits.length > 0 && html("div", { class: "trends" }, ...habits.map((habit) => habitChart(report, habit))),
  );
}

function table({ title, columns, rows, remarks, fullBar }: Section, ids: string[]): HTMLElement {
  const full = fullBar ?? Math.max(...rows.flatMap(({ bar, norm }) => [bar, norm ?? 0]), Number.EPSILON);
  const isUsed = columns.map((_, index) => rows.some(({ cells }) => cells[index]));
  const cells = (texts: string[]) =>
    html("span", { class: "cells" }, ...texts.map((text, index) => isUsed[index] && html("span", {}, text)));
  const line = ({ label, cells: texts, bar, norm, note, examples }: Row) => {
    const mark = norm !== null && html("i", { style: `left: ${(100 * norm) / full}%` });
    const meter = html("span", { class: "meter", style: `--share: ${(100 * bar) / full}%` }, mark);
    const head = html("span", { class: "entry" }, html("span", { class: "label" }, label, meter), cells(texts));
    return examples.length > 0 || note ? positions([head], examples, ids, note) : html("div", { class: "bare" }, head);
  };
  return html(
    "details",
    { class: "card topic" },
    html("summary", {}, html("h2", {}, title)),
    html(
      "div",
      { class: "figures-table" },
      rows.length > 0 &&
        html(
          "div",
          { class: "bare faint" },
          html("span", { class: "entry" }, html("span", { class: "label" }), cells(columns)),
        ),
      ...rows.map(line),
    ),
    html("div", { class: "faint details" }, ...paragraphs(remarks)),
  );
}

/** The diagrams are drawn only when they are first shown. */
function positions(title: Child[], examples: Example[], ids: string[], note?: string | null): HTMLElement {
  const details = html("details", {}, html("summary", {}, ...title), note && html("p", {}, note));
  details.addEventListener("toggle", () => details.append(figures(examples, ids)), { once: true });
  return details;
}

function figures(examples: Example[], ids: string[]): HTMLElement {
  return html("div", { class: "examples" }, ...examples.map((example) => figure(example, ids)));
}

function figure(example: Example, ids: string[]): HTMLElement {
  const { game, ply, played, verdict, heading } = example;
  return html(
    "a",
    { class: "example", href: `#review/${ids[game]}/${played ? ply + 1 : ply}` },
    diagram(example),
    html("span", {}, html("span", {}, verdict), html("span", { class: "faint details" }, heading)),
  );
}

function paragraphs(texts: string[]): HTMLElement[] {
  return texts.map((text) => html("p", {}, text));
}
