// The Play screen. It puts moves and commands to the sitting, and shows what comes of them.

import FIRST from "#first-session" with { type: "json" };
import { type Scene, sceneOf } from "../board/board.ts";
import { Desk, stepping } from "../board/desk.ts";
import { answer, button, type Child, fill, html, row } from "../board/dom.ts";
import { linesOf, MoveList } from "../board/moves.ts";
import { type Place, Tree } from "../board/tree.ts";
import type { Choice, Move, Side } from "../board/types.ts";
import { clockFace } from "./clocks.ts";
import { opponent } from "./engine.ts";
import { notify } from "./notices.ts";
import { analyse, prompt, type Screen } from "./parts.ts";
import { askForSetup, tick } from "./setup.ts";
import { newId, read, type Session, write } from "./storage.ts";
import type { News, Setup, Standing } from "./types.ts";

const SIDES: Side[] = ["White", "Black"];
const SESSION = "current";

export class PlayScreen implements Screen {
  private readonly desk = new Desk();
  readonly element = this.desk.element;
  private readonly list = new MoveList((place) => this.revisit(place));
  private readonly coachSwitch = tick("Stop me after a blunder", false);
  private readonly details = html("p", { class: "faint details" });

  private session = { ...FIRST, id: newId() } as unknown as Session;
  private isBegun = false;
  /** The game as this tab last stored it, and the end of its writes. */
  private stored: { id: string; pgn?: string } = { id: this.session.id };
  private saving = Promise.resolve();
  private tree = new Tree(this.session.standing.start, []);
  private place = this.tree.start;
  /** What has been said since the user last acted. */
  private news: News[] = [];
  /** What is on the board, if that is not the game as it stands. */
  private preview: Scene | undefined;
  private unanswered = 0;
  private timer = 0;

  constructor() {
    const { board, flip, pane } = this.desk;
    board.onMove = (choice) => this.move(choice);
    board.onIllegal = (squares) => this.request(squares);
    board.onIdle = () => this.preview && this.revisit(this.tree.end);
    const command = (label: string, key: string, line: () => string) => ({
      label,
      key,
      action: () => this.request(line()),
    });
    const hasEngine = () => this.standing.seats.some((seat) => seat.level);
    this.desk.setControls(
      [
        command("Hint", "h", () => "hint"),
        command("Why", "w", () =>
          hasEngine() && ["Move", "Nothing"].includes(this.standing.awaiting) ? "why me" : "why",
        ),
        command("Threats", "t", () => "threats"),
        command("Undo", "u", () => "undo"),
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

  /** The board is ready at once, as it was left, and the engine catches up. */
  async enter(): Promise<void> {
    if (this.isBegun) return;
    this.isBegun = true;
    const saved = await read("sessions", SESSION);
    if (saved) {
      const game = await read("games", saved.id);
      this.session = saved;
      this.stored = game?.pgn === saved.standing.pgn ? game : { id: game ? newId() : saved.id };
    }
    const { standing, setup } = this.session;
    this.faceUser();
    this.update({
      ...standing,
      seats: standing.seats.map((seat) => ({ ...seat, isRunning: false })) as Standing["seats"],
    });
    void this.receive(saved ? opponent.call("resume", standing.pgn, setup) : opponent.call("begin", setup));
  }

  private chooseGame(level: number): void {
    askForSetup({ ...this.session.setup, level }, async (setup: Setup) => {
      const standing = await opponent.call("begin", setup);
      this.session.setup = setup;
      await this.receive(Promise.resolve({ ...standing, news: [{ kind: "newGame" }, ...standing.news] }));
    });
  }

  private move(choice: Choice): void {
    this.request(choice.san);
    this.desk.board.show({ position: choice });
  }

  private request(line: string): void {
    this.news = [];
    this.element.ariaBusy = "true";
    void this.receive(opponent.call("request", line));
  }

  /** Only the last of several answers is drawn, so that no move is seen to be taken back meanwhile. */
  private async receive(answer: Promise<Standing>): Promise<void> {
    clearTimeout(this.timer);
    this.unanswered += 1;
    const standing = await answer.finally(() => {
      this.unanswered -= 1;
    });
    const isNewGame = standing.news[0]?.kind === "newGame";
    this.session = {
      id: isNewGame ? newId() : this.session.id,
      setup: { ...this.session.setup, coach: standing.coach },
      standing,
    };
    this.news = [...(isNewGame ? [] : this.news), ...standing.news.filter((news) => news.text)];
    const { session } = this;
    this.saving = this.saving.then(() => this.save(session, isNewGame));
    if (isNewGame) this.faceUser();
    if (this.unanswered > 0) return;
    this.update(standing);
    if (standing.dueIn === null) return;
    this.timer = window.setTimeout(() => this.receive(opponent.call("proceed")), standing.dueIn);
  }

  /** If another tab has changed this game, each goes on with a copy of its own. */
  private async save(session: Session, isNewGame: boolean): Promise<void> {
    const { pgn, heading, details, moves, seats } = session.standing;
    if (isNewGame) this.stored = { id: session.id };
    if (pgn !== this.stored.pgn && (moves.length > 0 || this.stored.pgn)) {
      const game = (id: string) => ({
        id,
        pgn,
        heading,
        details,
        side: seats[0].level ? ("Black" as const) : undefined,
      });
      let { id } = this.stored;
      if (!(await write("games", id, game(id), (old) => !old || [this.stored.pgn, pgn].includes(old.pgn)))) {
        id = newId();
        await write("games", id, game(id));
        notify("Another tab has played on in this game. Both games are kept, under Review.");
      }
      this.stored = { id, pgn };
    }
    await write("sessions", SESSION, { ...session, id: this.stored.id });
  }

  private faceUser(): void {
    this.desk.face(this.standing.seats[0].level ? "Black" : "White");
  }

  private update({ start, moves, seats, coach, details, awaiting }: Standing): void {
    this.tree = new Tree(start, moves);
    this.list.show(this.tree);
    SIDES.forEach((side, index) => {
      const seat = seats[index];
      if (!seat) return;
      const name = seat.level ? `Portcullis ${seat.level}` : seats.some((other) => other.level) ? "You" : side;
      const lead = html("span", { class: "faint lead" }, seat.lead > 0 && `+${seat.lead}`);
      this.desk.label(side, name, lead, clockFace(seat, performance.now()));
    });
    this.coachSwitch[1].checked = coach;
    this.details.textContent = details.join(" · ");
    this.element.ariaBusy = "false";
    this.element.dataset.awaiting = awaiting;
    const judged = this.news.findLast((news) => news.move)?.move;
    const isPast = judged && awaiting !== "Engine";
    this.show(this.tree.end, isPast ? sceneOf(judged) : undefined);
    if (awaiting === "TakeBack" || awaiting === "DrawAnswer") this.desk.focusRemark();
  }

  private revisit(place: Place): void {
    this.show(place, place === this.tree.end ? undefined : { position: place.position });
  }

  private show(place: Place, preview: Scene | undefined): void {
    const drawings = this.news.flatMap((news) => news.drawings ?? []);
    this.place = place;
    this.preview = preview;
    this.desk.board.show(
      preview ?? { position: place.position, drawings, choices: this.standing.choices ?? undefined },
    );
    this.list.light(place);
    this.desk.say(html("h2", {}, this.status()), ...this.news.flatMap((news) => this.tell(news)), this.answers());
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
      await this.saving;
      location.hash = `#review/${this.stored.id}`;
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

const WELCOME = "Drag a man, or tap it and then its square. Ask for a hint whenever you like.";
