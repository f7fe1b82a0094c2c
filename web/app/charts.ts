// A report's figures over time. Places across are in percent, so the charts fit any width and their text keeps its size.

import type { HabitCost, Report } from "#types";
import { html, svg } from "../board/dom.ts";
import { dayName } from "./notices.ts";

/** In pixels. */
const HEIGHT = 150;
const MARGIN = 8;
/** The accuracy's scale is ruled at multiples of this. */
const RULE = 20;

/** A dot for each game, which `open` opens, and a step for the accuracy of each period. */
export function accuracyChart({ games, periods }: Report, open: (game: number) => void): HTMLElement {
  const least = Math.min(Math.floor(Math.min(...games.map(({ accuracy }) => accuracy)) / RULE) * RULE, 100 - 2 * RULE);
  const x = (index: number) => `${(100 * index) / games.length}%`;
  const y = (accuracy: number) => MARGIN + ((HEIGHT - 2 * MARGIN) * (100 - accuracy)) / (100 - least);
  const rules = Array.from({ length: (100 - least) / RULE + 1 }, (_, index) => least + index * RULE).flatMap(
    (level) => [
      svg("line", { class: "rule", x1: 0, x2: "100%", y1: y(level), y2: y(level) }),
      svg("text", { x: -6, y: y(level) + 4 }, `${level}%`),
    ],
  );
  let start = 0;
  const steps = periods.map(({ games: count, accuracy }) => {
    start += count;
    return svg("line", { class: "mean", x1: x(start - count), x2: x(start), y1: y(accuracy), y2: y(accuracy) });
  });
  const dots = games.map(({ game, accuracy, opponent, date }, index) => {
    const title = svg(
      "title",
      {},
      [`${Math.round(accuracy)}%`, opponent, date && dayName(date)].filter(Boolean).join(" · "),
    );
    const dot = svg("circle", { cx: x(index + 0.5), cy: y(accuracy), r: games.length > 100 ? 2 : 4 }, title);
    dot.onclick = () => open(game);
    return dot;
  });
  const told = periods.map(({ label, accuracy }) => `${label}: ${Math.round(accuracy)}%`).join(", ");
  const ends = [games[0], games.at(-1)].map((game) => html("span", {}, game?.date && dayName(game.date)));
  return html(
    "figure",
    { class: "accuracy-chart" },
    html(
      "figcaption",
      {},
      html("h3", {}, "Accuracy"),
      html(
        "span",
        { class: "faint details" },
        `A dot is a game${steps.length > 0 ? ", and a line their average" : ""}`,
      ),
    ),
    svg("svg", { height: HEIGHT, role: "img", "aria-label": `Accuracy. ${told}` }, ...rules, ...steps, ...dots),
    html("div", { class: "ends faint details" }, ...ends),
  );
}

/** A column for each period. All habits share one scale. */
export function habitChart({ periods }: Report, { habit, name }: HabitCost): HTMLElement {
  const most = Math.max(...periods.flatMap(({ habits }) => habits.map(({ perGame }) => perGame)), Number.EPSILON);
  const rates = periods.map(({ label, habits }) => ({
    label,
    rate: habits.find((it) => it.habit === habit)?.perGame ?? 0,
  }));
  const columns = rates.map(({ label, rate }) =>
    html("span", { title: label }, rate.toFixed(1), html("i", { style: `height: ${(48 * rate) / most}px` })),
  );
  const told = rates.map(({ label, rate }) => `${label}: ${rate.toFixed(1)}`).join(", ");
  return html(
    "figure",
    { class: "trend" },
    html("div", { role: "img", "aria-label": `${name}, in times a game. ${told}` }, ...columns),
    html("figcaption", {}, name),
  );
}
