// The page of `annotate --html`. Its address ends in the game and the ply: `#2/14`.

import type { ReviewPage } from "#types";
import { fill, html, remember } from "../board/dom.ts";
import { Viewer } from "./viewer.ts";

const { games, omitted }: ReviewPage = JSON.parse(document.getElementById("data")?.textContent ?? "");
const title = html("h1");
const list = html("select", { "aria-label": "Game", autocomplete: "off" });
const viewer = new Viewer({
  onPlace(place) {
    const ply = view.tree.mainLine.indexOf(view.tree.anchor(place));
    remember(`#${list.selectedIndex + 1}/${ply}`, place.base.path());
  },
});
const { view } = viewer;

function follow(): void {
  const [number = 1, ply = 0] = location.hash.slice(1).split("/").map(Number);
  list.selectedIndex = games[number - 1] ? number - 1 : 0;
  const [game, tree] = games[list.selectedIndex] ?? [];
  document.title = title.textContent = game?.heading ?? "No game was reviewed";
  if (!game || !tree) return;
  view.open(tree);
  view.layout.face("White");
  viewer.present(game);
  view.show(history.state ? view.tree.find(history.state) : (view.tree.mainLine[ply] ?? view.tree.start));
}

fill(
  list,
  ...games.map(([game], index) => html("option", {}, `${index + 1}. ${game.heading}`)),
  omitted > 0 && html("option", { disabled: "" }, `${omitted} more are not on this page`),
);
list.hidden = games.length <= 1;
list.onchange = () => {
  history.pushState(null, "", `#${list.selectedIndex + 1}/0`);
  follow();
  // Otherwise the arrow keys would go on choosing games.
  view.remark.focus();
};
self.onpopstate = follow;
document.body.append(html("header", {}, title, list), html("main", {}, games.length > 0 && view.element));
follow();
