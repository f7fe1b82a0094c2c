// The page of `annotate --html`. Its address ends in the game and the place: `#2/14`.

import { fill, html, remember } from "../board/dom.ts";
import type { ReviewedGame } from "../board/types.ts";
import { Viewer } from "./viewer.ts";

const { games, omitted }: { games: ReviewedGame[]; omitted: number } = JSON.parse(
  document.getElementById("data")?.textContent ?? "",
);
const title = html("h1");
const list = html("select", { "aria-label": "Game", autocomplete: "off" });
const viewer = new Viewer({ onPlace: (index) => remember(`#${list.selectedIndex + 1}/${index}`) });

function follow(): void {
  const [number = 1, place = 0] = location.hash.slice(1).split("/").map(Number);
  list.selectedIndex = games[number - 1] ? number - 1 : 0;
  const game = games[list.selectedIndex];
  document.title = title.textContent = game?.heading ?? "No game was reviewed";
  if (game) viewer.open(game, place);
}

fill(
  list,
  ...games.map((game, index) => html("option", {}, `${index + 1}. ${game.heading}`)),
  omitted > 0 && html("option", { disabled: "" }, `${omitted} more are not on this page`),
);
list.hidden = games.length <= 1;
list.onchange = () => {
  history.pushState(null, "", `#${list.selectedIndex + 1}/0`);
  follow();
};
self.onpopstate = follow;
document.body.append(html("header", {}, title, list), html("main", {}, games.length > 0 && viewer.layout.element));
follow();
