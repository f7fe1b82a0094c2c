// The Play screen. It puts moves and commands to the coached game, and shows what comes of them.

import { type Scene, sceneOf } from "../board/board.ts";
import { answer, button, type Child, fill, html, remember, row } from "../board/dom.ts";
import { Layout, stepping } from "../board/layout.ts";
import { linesOf, MoveList } from "../board/moves.ts";
import { type Place, Tree } from "../board/tree.ts";
import type { Choice, Move, Side } from "../board/types.ts";
import { Autosave, FIRST_SESSION } from "./autosave.ts";
import { clockFace } from "./clocks.ts";
import { opponent } from "./engine.ts";
import { analyse, prompt, type Screen } from "./parts.ts";
import { askForSetup, tick } from "./setup.ts";
import { type Game, read } from "./storage.ts";
import type { News, Setup, Standing } from "./types.ts";

const SIDES: Side[] = ["White", "Black"];
const WELCOME = "Drag a piece, or tap it and then its square. Ask for a hint whenever you like.";

export class PlayScreen implements Screen {
  private readonly layout = new Layout();
  readonly element = this.layout.element;
  private readonly list = new MoveList((place) => this.revisit(place));
  private readonly coachSwitch = tick("Stop me after a blunder", false);
  private readonly details = html("p", { class: "faint details" });

  private readonly autosave = new Autosave();
  private session = FIRST_SESSION;
  private restored: Promise<void> | undefined;
  private tree = new Tree(this.session.standing.start, []);
  private place = this.tree.start;
  /** What has been said since the user last acted. */
  private news: News[] = [];
  /** What is on the board, if that is not the game as it stands. */
  private preview: Scene | undefined;
  private unanswered = 0;
  private timer = 0;

  constructor() {
    const { board, flip, pane } = this.layout;
    board.onMove = (choice) => this.move(choice);
    board.onIllegal = (squares) => this.request(squares);
    board.onIdle = () => this.preview && this.revisit(this.tree.end);
    const command = (label: string, key: string, line: string) => ({
      label,
      key,
      action: () => this.request(line),
    });
    this.layout.setControls(
      [
        command("Hint", "h", "hint"),
        command("Why", "w", "why"),
        command("Threats", "t", "threats"),
        command("Undo", "u", "undo"),
        flip,
      ],
      stepping<Place>(
        (place) => place && this.revisit(place),
        () => ({ first: this.tree.start, back: this.place.previous, forward: this.place.next, last: this.tree.end }),
      ),
    );
    const [coachLabel, coachBox] = this.coachSwitch;
    coachBox.onchange = () => this.request(coachBox.checked ? "coach on" : "coach off");
    const actions = row(
      button("New game", () => this.chooseGame(this.session.setup.level)),
      button("Draw", () => this.request("draw")),
      button("Resign", () => this.request("resign")),
      button("Analyse", () => analyse(this.standing.fen, this.place.path())),
    );
    actions.className = "controls";
    const typing = prompt("Type a move, or “why Nc3”", "Send", (line) => this.request(line));
    fill(pane, this.list.element, actions, typing, coachLabel, this.details);
  }

  private get standing(): Standing {
    return this.session.standing;
  }

  /** `#play/ID` plays on in a game of the list. */
  async enter([id]: string[]): Promise<void> {
    this.restored ??= this.restore();
    await this.restored;
    const game = id && (await read("games", id));
    if (!game) return;
    remember("#play");
    await this.switchTo(await opponent.call("resume", game.pgn, this.session.setup), game);
  }

  /** The board is ready at once, as it was left, and the engine catches up. */
  private async restore(): Promise<void> {
    this.session = await this.autosave.restore();
    const { standing, setup } = this.session;
    for (const seat of standing.seats) seat.isRunning = false;
    this.faceUser();
    this.update(standing);
    void this.receive(standing.pgn ? opponent.call("resume", standing.pgn, setup) : opponent.call("begin", setup));
  }

  private chooseGame(level: number): void {
    askForSetup({ ...this.session.setup, level }, async (setup: Setup) => {
      const standing = await opponent.call("begin", setup);
      this.session = { setup, standing };
      await this.switchTo(standing);
    });
  }

  private switchTo(standing: Standing, game?: Game): Promise<void> {
    return this.receive(Promise.resolve({ ...standing, news: [{ kind: "newGame" }, ...standing.news] }), game);
  }

  private move(choice: Choice): void {
    this.request(choice.san);
    this.layout.board.show({ position: choice });
  }

  private request(line: string): void {
    this.news = [];
    this.element.ariaBusy = "true";
    void this.receive(opponent.call("request", line));
  }

  /** Only the last of several answers is drawn, so that no move is seen to be taken back meanwhile. */
  private async receive(answer: Promise<Standing>, listed?: Game): Promise<void> {
    clearTimeout(this.timer);
    this.unanswered += 1;
    const standing = await answer.finally(() => {
      this.unanswered -= 1;
    });
    this.session = { setup: { ...this.session.setup, coach: standing.coach }, standing };
    if (standing.news[0]?.kind === "newGame") {
      this.autosave.turnTo(listed);
      this.news = [];
      this.faceUser();
    }
    this.news.push(...standing.news.filter((news) => news.text));
    this.autosave.save(this.session);
    if (this.unanswered > 0) return;
    this.update(standing);
    if (standing.dueIn === null) return;
    this.timer = window.setTimeout(() => this.receive(opponent.call("proceed")), standing.dueIn);
  }

  private faceUser(): void {
    this.layout.face(this.standing.seats[0].level ? "Black" : "White");
  }

  private update({ start, moves, seats, coach, details, awaiting }: Standing): void {
    this.tree = new Tree(start, moves);
    this.list.show(this.tree);
    SIDES.forEach((side, index) => {
      const seat = seats[index];
      if (!seat) return;
      const name = seat.level ? `Portcullis ${seat.level}` : seats.some((other) => other.level) ? "You" : side;
      const lead = html("span", { class: "faint lead" }, seat.lead > 0 && `+${seat.lead}`);
      this.layout.label(side, name, lead, clockFace(seat, performance.now()));
    });
    this.coachSwitch[1].checked = coach;
    this.details.textContent = details.join(" · ");
    this.element.ariaBusy = "false";
    this.element.dataset.awaiting = awaiting;
    // Of the verdicts on two moves, only an error's is worth leaving the game to see.
    const verdicts = this.news.flatMap((news) => news.move ?? []);
    const judged = verdicts.find((move) => verdicts.length === 1 || move.loss !== undefined);
    this.show(this.tree.end, judged && awaiting !== "Engine" ? sceneOf(judged) : undefined);
    if (awaiting === "TakeBack" || awaiting === "DrawAnswer") this.layout.focusRemark();
  }

  private revisit(place: Place): void {
    this.show(place, place === this.tree.end ? undefined : { position: place.position });
  }

  private show(place: Place, preview: Scene | undefined): void {
    const drawings = this.news.flatMap((news) => news.drawings ?? []);
    this.place = place;
    this.preview = preview;
    this.layout.board.show(
      preview ?? { position: place.position, drawings, choices: this.standing.choices ?? undefined },
    );
    this.list.light(place);
    this.layout.say(html("h2", {}, this.status()), ...this.news.flatMap((news) => this.tell(news)), this.answers());
  }

  private status(): string {
    const { turn } = this.tree.end.position;
    const { awaiting, seats } = this.standing;
    const isEngines = seats[SIDES.indexOf(turn)]?.level;
    return {
      Move: seats.some((seat) => seat.level) ? "Your move" : `${turn} to move`,
      Engine: isEngines ? "Portcullis is thinking…" : "The coach is looking…",
      TakeBack: "Take it back?",
      DrawAnswer: "A draw?",
      Attempt: `Find a better move for ${turn}`,
      Nothing: "The game is over",
    }[awaiting];
  }

  private tell({ kind, text, move }: News): Child[] {
    const follow = (position: Move | undefined) => position && this.show(this.place, { position });
    const lines = move
      ? linesOf(move, (line, index) => follow(move[line]?.[index]), this.preview?.position as Move)
      : [];
    return [html("p", { class: `news ${kind}` }, text), ...lines];
  }

  private answers(): Child {
    const say = (label: string, line: string, isMain = false) => answer(label, () => this.request(line), isMain);
    const back = this.preview && answer("Back to the game", () => this.revisit(this.tree.end), true);
    const review = async () => {
      location.hash = `#review/${await this.autosave.idOf(this.session)}`;
    };
    switch (this.standing.awaiting) {
      case "TakeBack":
        return row(say("Take it back", "yes", true), say("Play on", "no"), say("Show me why", "why"));
      case "DrawAnswer":
        return row(say("Accept", "yes"), say("Decline", "no", true));
      case "Attempt":
        return row(back, say("Show the answer", "answer"), say("Skip", "skip"));
      case "Nothing":
        return row(
          this.standing.moves.length > 0 && answer("Review it", review, true),
          answer("Play again", () => this.chooseGame(this.standing.nextLevel)),
        );
      default:
        if (back) return row(back);
        return this.news.length === 0 && this.standing.moves.length === 0 && html("p", { class: "faint" }, WELCOME);
    }
  }
}
