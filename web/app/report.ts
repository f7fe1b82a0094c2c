// The Report screen: a player's habits across the reviewed games, and puzzles from their errors.

import { button, type Child, card, fill, html, row } from "../board/dom.ts";
import { addPuzzles, readDeck } from "./deck.ts";
import { coach, Engine } from "./engine.ts";
import { counted, sentence } from "./notices.ts";
import { prompt, type Screen } from "./parts.ts";
import { Progress } from "./progress.ts";
import { reviewer } from "./reviewer.ts";
import { allGames, pgnOf } from "./storage.ts";

/** The report has no script, and its links lead to the games' own sites. */
const SANDBOX = "allow-same-origin allow-popups allow-popups-to-escape-sandbox";

export class ReportScreen implements Screen {
  readonly element = html("div", { class: "page report" });
  private readonly messages = html("div", { role: "status" });
  private readonly tools = html("section", { class: "card" });
  private readonly progress = new Progress(() => this.setter?.close());
  /** It searches without a break, so it has a worker of its own, which is ended to cancel it. */
  private setter: Engine | undefined;
  private name = "";

  async enter([name = ""]: string[]): Promise<void> {
    this.name = name;
    this.say();
    reviewer.onChange = () => this.element.isConnected && !reviewer.isBusy && this.enter([this.name]);
    const games = await allGames();
    if (games.length === 0) {
      const links = [
        html("a", { href: "#play" }, "Play some"),
        ", or ",
        html("a", { href: "#review" }, "add your own"),
        ".",
      ];
      const pitch = "The report finds the habits that cost you most, across your games. ";
      return void fill(this.element, card("No games yet", html("p", {}, pitch, ...links)));
    }
    const waiting = games.filter((game) => !game.annotated);
    const choose = (name: string) => location.assign(`#report/${encodeURIComponent(name.trim())}`);
    const actions = row(
      button("Make puzzles", () => this.setPuzzles(pgnOf(games)), { class: "main" }),
      waiting.length > 0 && button(`Review ${counted(waiting.length, "game")}`, () => reviewer.add(waiting)),
      prompt("Another player's name", "Show", choose),
    );
    fill(this.tools, actions, this.messages);
    const place = html("p", { class: "card faint" }, "Reading the games…");
    fill(this.element, this.tools, reviewer.progress.element, this.progress.element, place);
    try {
      const srcdoc = await coach.call("report", pgnOf(games), name);
      place.replaceWith(html("iframe", { title: "Report", sandbox: SANDBOX, srcdoc }));
    } catch (error) {
      fill(place, html("span", { class: "fault" }, sentence(error)));
    }
  }

  private say(...children: Child[]): void {
    fill(this.messages, ...children);
  }

  /** Each puzzle is stored as it is found, so cancelling loses none. */
  private async setPuzzles(games: string): Promise<void> {
    if (this.setter) return;
    const title = "Making puzzles";
    let added = Promise.resolve(0);
    this.progress.show(title, 0);
    this.setter = new Engine();
    this.setter.onNews = (news) => {
      if (!("share" in news)) return;
      this.progress.show(title, news.share);
      added = added.then(async (count) => count + (await addPuzzles(new TextEncoder().encode(news.pgn))).added);
    };
    try {
      await Promise.race([this.setter.call("setPuzzles", games, this.name, await readDeck()), this.setter.closed]);
      const count = await added;
      const none = "No other error in the reviewed games has an answer clear enough for a puzzle. ";
      this.say(
        count > 0 ? `${counted(count, "new puzzle")}. ` : none,
        html("a", { href: "#drill" }, "Go to the drill"),
      );
    } catch (error) {
      this.say(html("span", { class: "fault" }, sentence(error)));
    }
    this.setter.close();
    this.setter = undefined;
    this.progress.hide();
  }
}
