// The Play screen. `#play/ID` plays on in a game of the list, and `#play/from/FEN` begins in a position.

import type { Choice, Edit, GameReport, News, RatingSummary, Request, Status } from "#types";
import { answer, ask, button, type Child, fill, html, remember, row, sentence } from "../board/dom.ts";
import { GameView, type Pose } from "../board/game-view.ts";
import { choicesBetween, premoveHand } from "../board/hands.ts";
import { opposite, SIDES } from "../board/pieces.ts";
import { assistant } from "./assistant.ts";
import { Autosave } from "./autosave.ts";
import { ClockFace } from "./clocks.ts";
import { obey } from "./commands.ts";
import { type Cause, Game } from "./game.ts";
import { checkbox } from "./inputs.ts";
import { library } from "./library.ts";
import { drawingsOf, headline, illustrate, mainOf, placeOf, tell, usersSide } from "./news.ts";
import { notify } from "./notices.ts";
import { analyse, prompt, type Screen } from "./parts.ts";
import { noteUnbacked } from "./persistence.ts";
import { rate } from "./rating.ts";
import { askForSetup, FIRST, lastChoices, rememberChoices } from "./setup.ts";
import { sound, soundSwitch } from "./sounds.ts";

const WELCOME = "Drag a piece, or tap it and then its square. Ask for a hint whenever you like.";

export class PlayScreen implements Screen {
  private readonly game = new Game((report, cause) => this.hear(report, cause));
  private readonly view = new GameView({
    assistant,
    controls: [
      { label: "Hint", key: "h", action: () => this.request({ kind: "hint" }) },
      { label: "Why", key: "w", action: () => this.request({ kind: "why", value: null }) },
      { label: "Threats", key: "t", action: () => this.request({ kind: "threats" }) },
      { label: "Undo", key: "u", action: () => this.request({ kind: "undo" }) },
    ],
    onEdit: (edit) => this.keep(edit),
  });
  readonly element = this.view.element;
  private readonly autosave = new Autosave();
  private readonly clocks = SIDES.map(
    (side) => new ClockFace(() => usersSide(this.status) !== opposite(side) && sound("hurry")),
  );
  private readonly coach = checkbox("Stop me after a blunder");
  private readonly endings = [
    button("Draw", () => this.request({ kind: "draw", value: null })),
    button("Resign", () => this.resign()),
  ];
  private readonly details = html("p", { class: "faint details" });

  /** There is none until the engine has arrived. */
  private report: GameReport | undefined;
  private started: Promise<void> | undefined;
  /** What has been said since the user last acted, by the game and by the screen. */
  private news: News[] = [];
  private aside = "";
  /** The last blunder, whose reason stays for as long as it can be taken back. */
  private blunder: News | undefined;
  /** Whether the user has been through the form for a new game. */
  private hasChosen = false;
  private unanswered = 0;
  private premove: [string, string] | undefined;
  /** A move that was made before the engine arrived. */
  private early: Choice | undefined;
  /** A game of the list stays as it is there until the user does something in it. */
  private isUntouched = false;
  /** After a rated game, the new rating. */
  private rating: RatingSummary | undefined;

  constructor() {
    const { view, coach } = this;
    coach.box.onchange = () => this.request({ kind: "coach", value: coach.box.checked });
    const actions = row(
      button("New game", () => this.chooseGame()),
      ...this.endings,
      button("Analyse", () => this.analyse()),
    );
    actions.classList.add("actions");
    fill(
      view.extras,
      actions,
      prompt("Type a move, or “help”", "Send", (line) => this.type(line)),
      coach.label,
      this.details,
    );
    view.toolbar.append(soundSwitch());
    const reach = () => {
      actions.scrollIntoView({ block: "center" });
      actions.querySelector("button")?.focus();
    };
    view.remark.element.append(button("Game menu", reach, { class: "link shortcut" }));
    this.element.classList.add("playing");
    document.addEventListener("visibilitychange", () => this.attend());
    addEventListener("pagehide", () => this.autosave.noteClock(this.game.unreported));
  }

  private get status(): Status {
    return this.report?.status ?? FIRST.status;
  }

  async enter([id, fen]: string[]): Promise<void> {
    if (id) remember("#play");
    const game = id && id !== "from" ? await library.game(id) : undefined;
    const from = id === "from" &&
      fen && { ...(await lastChoices()), fen, side: null, opening: "", chess960: false, book: null };
    if (game || from) {
      const starting = game
        ? this.game.resume({ pgn: game.pgn, spent: 0 }, { listed: game })
        : from && this.game.begin(from);
      await Promise.resolve(starting).catch((error) => notify(sentence(error)));
    }
    this.started ??= this.report ? Promise.resolve() : this.start();
    if (this.report) this.view.show(this.view.current);
    await this.attend();
  }

  leave(): void {
    this.view.leave();
    this.game.watch(false);
  }

  /** On a first visit the board is ready at once, and the engine catches up. */
  private async start(): Promise<void> {
    const last = await this.autosave.restore();
    if (last) {
      if (!this.report) this.view.remark.say([html("h2", {}, "Opening your game…")]);
      return this.wait(this.game.resume(last, "restored"));
    }
    this.view.open(FIRST.tree);
    this.present(true);
    await this.game.begin({ ...FIRST.setup, ...FIRST.status.preferences, book: null });
  }

  /** The game goes on only while it is in sight. Another tab may have played on in it meanwhile. */
  private async attend(): Promise<void> {
    const isInSight = () => this.element.isConnected && !document.hidden;
    if (document.hidden) this.autosave.noteClock(this.game.unreported);
    if (isInSight() && this.report && (await this.autosave.isOvertaken())) await this.start();
    this.game.watch(isInSight());
  }

  private async chooseGame(level?: number): Promise<void> {
    const last = await lastChoices();
    askForSetup({ ...last, level: level ?? last.level }, async (choices) => {
      await this.started;
      this.hasChosen = true;
      await this.game.begin(choices);
    });
  }

  private async request(request: Request): Promise<void> {
    this.turnPage();
    await this.wait(Promise.resolve(this.started).then(() => this.game.request(request)));
  }

  /** The remark shows that an answer is on its way. */
  private async wait(work: Promise<void>): Promise<void> {
    const count = (change: number) => {
      this.unanswered += change;
      this.element.ariaBusy = String(this.unanswered > 0);
    };
    count(1);
    await work.finally(() => count(-1));
  }

  private async type(line: string): Promise<void> {
    await this.started;
    this.turnPage();
    const said = obey(line, this.view, () => this.review());
    if (said === undefined) return this.wait(this.game.type(line));
    this.aside = said;
    this.present(true);
  }

  /** The user has acted, so what was said is old. */
  private turnPage(): void {
    this.news = [];
    this.aside = "";
    this.premove = undefined;
    this.isUntouched = false;
  }

  private resign(): void {
    const who = usersSide(this.status) ? "You lose" : `${this.view.tree.end.position.turn} loses`;
    ask("Resign?", [html("p", {}, `${who} this game.`)], "Resign", () => void this.request({ kind: "resign" }));
  }

  private review(): string {
    if (!this.status.result) return "That is for when the game is over.";
    void this.autosave.id().then((id) => location.assign(`#review/${id}`));
    return "";
  }

  private analyse(): void {
    if (this.report) void this.game.noteHelp();
    analyse(this.view.tree.fen, this.view.current.path());
  }

  /** A variation has the coach's verdict, so trying one is help. */
  private keep({ kind }: Edit): void {
    this.autosave.save(this.view.pgn, this.autosave.isListed ? "edited" : undefined);
    if (kind === "play") void this.game.noteHelp();
  }

  private async hear(report: GameReport, cause: Cause): Promise<void> {
    const { view, status: before } = this;
    const kinds = report.news.map(({ event }) => event.kind);
    const isResumed = cause === "restored" || typeof cause === "object";
    const isAnother = cause === "begun" || isResumed || kinds.includes("newGame") || kinds.includes("copied");
    const wasAway = view.current !== view.home && !view.current.drawings;
    const early = this.report ? undefined : this.early;
    const [lastPgn, lastEnd] = [view.pgn, view.tree.end];
    this.report = report;
    if (isAnother) await this.openGame(report, cause);
    view.change({ kind: "follow", pgn: report.pgn });
    if (!isResumed && view.pgn !== lastPgn) this.save();
    if (early) return view.layout.board.show({ position: early });
    if (kinds.includes("ended")) this.aside = "";
    if (kinds.includes("opening")) this.news = this.news.filter(({ event }) => event.kind !== "opening");
    this.news.push(...report.news.filter(({ text }) => text));
    this.blunder = report.news.find(({ event }) => event.kind === "blunder") ?? this.blunder;
    this.showSeats();
    if (cause === "time" && kinds.length === 0 && before.awaiting === report.status.awaiting) return;
    const isUrgent = cause !== "time" || !["Move", "Engine"].includes(report.status.awaiting);
    this.present(isUrgent || !wasAway);
    if (wasAway && !isUrgent && view.tree.end !== lastEnd) sound("move");
    if (report.status.awaiting === "TakeBack" || report.status.awaiting === "DrawAnswer") view.remark.focus();
    if (kinds.includes("coachSwitched")) void rememberChoices({ coach: report.status.preferences.coach });
    if (kinds.includes("ended") && !isAnother && !before.result) void this.conclude(report);
    if (report.status.awaiting !== "Engine") this.playPremove();
  }

  private async openGame(report: GameReport, cause: Cause): Promise<void> {
    const listed = typeof cause === "object" ? cause.listed : undefined;
    if (cause !== "restored") this.autosave.turnTo(listed);
    this.turnPage();
    this.isUntouched = listed !== undefined;
    this.rating = undefined;
    this.view.layout.face(usersSide(report.status) ?? "White");
    await this.view.load(listed?.pgn ?? (cause === "restored" ? this.autosave.pgn : report.pgn), true);
    if (listed) this.autosave.save(listed.pgn, undefined);
    else if (cause === "restored" && this.autosave.isAhead) this.save();
  }

  /** A game with no moves is not worth a place in the list. */
  private save(): void {
    const isWorthListing = !this.isUntouched && (this.view.tree.mainLine.length > 1 || this.autosave.isListed);
    this.autosave.save(this.view.pgn, isWorthListing ? "played" : undefined);
  }

  private async conclude(report: GameReport): Promise<void> {
    const user = usersSide(report.status);
    sound(user && report.status.result?.winner === user ? "won" : "ended");
    void noteUnbacked("played");
    const rating = await rate(report.pgn);
    if (!rating) return;
    await rememberChoices({ level: rating.level });
    if (this.report?.pgn !== report.pgn) return;
    this.rating = rating;
    this.present(this.view.current === this.view.home);
  }

  private move(choice: Choice): void {
    if (!this.report) this.early = choice;
    void this.request({ kind: "move", value: choice.san });
  }

  private setPremove(squares?: [string, string]): void {
    this.premove = squares;
    this.present(false);
  }

  private playPremove(): void {
    const { premove, view } = this;
    if (!premove) return;
    this.setPremove();
    const [choice] =
      this.status.awaiting === "Move" && view.current === view.home ? choicesBetween(view.choices, ...premove) : [];
    if (choice) this.move(choice);
  }

  private showSeats(): void {
    const { status } = this;
    SIDES.forEach((side, index) => {
      const [seat, clock] = [status.seats[index as 0 | 1], this.clocks[index]];
      clock?.set(seat);
      const name = seat.level ? `Portcullis ${seat.level}` : usersSide(status) ? "You" : side;
      this.view.layout.label(side, name, clock?.element);
    });
    for (const element of this.endings) element.disabled = status.result !== null;
    this.coach.box.checked = status.preferences.coach;
    this.details.textContent = this.report?.details.join(" · ") ?? "";
  }

  /** Says how the game stands. Unless it `goes` there, the board stays on whatever the user is looking at. */
  private present(goes: boolean): void {
    const { view, report, status } = this;
    const { awaiting } = status;
    const place = view.tree.mainLine[report?.ply ?? 0] ?? view.tree.end;
    const isUnexplained = awaiting === "TakeBack" && !this.news.some(({ judged }) => judged);
    const reasons = isUnexplained && this.blunder ? [this.blunder] : [];
    const main = mainOf(this.news) ?? mainOf(reasons);
    const isHere = main && placeOf(view, main) === place;
    const isFresh = awaiting === "Move" && this.news.length === 0 && !this.aside && !place.step;
    const pose: Pose = {
      remark: [
        html("h2", {}, headline(status, place.position.turn)),
        ...tell(view, this.news),
        this.aside && html("p", { class: "news" }, this.aside),
        awaiting === "Nothing" &&
          this.rating &&
          html("p", { class: "news" }, `Your rating is now ${this.rating.text}.`),
        ...tell(view, reasons),
        isFresh && html("p", { class: "faint" }, WELCOME),
        isFresh && !this.hasChosen ? row(answer("Choose a level or a clock", () => this.chooseGame())) : this.answers(),
      ],
      tone: awaiting === "TakeBack" ? "bad" : undefined,
      drawings: isHere ? drawingsOf(main) : [],
      isSecret: awaiting !== "Nothing",
      allowsVariations: awaiting !== "Attempt",
    };
    if (awaiting === "Move" || awaiting === "Attempt") {
      pose.onMove = (choice) => this.move(choice);
      pose.onIllegal = (value) => this.request({ kind: "move", value });
      pose.choices = report ? undefined : FIRST.choices;
    } else if (awaiting !== "Nothing") {
      pose.onTouch = () => this.setPremove();
      pose.premove = this.premove;
      const premoves = report?.premoves ?? [];
      if (premoves.length > 0)
        pose.hand = premoveHand(opposite(place.position.turn), premoves, (squares) => this.setPremove(squares));
    }
    if (!report) this.showSeats();
    this.element.dataset.awaiting = awaiting;
    view.pose(place, pose, !goes);
    if (goes && main && !isHere && awaiting !== "Engine") illustrate(view, main);
  }

  private answers(): Child {
    const say = (label: string, request: Request, isMain = false) => answer(label, () => this.request(request), isMain);
    switch (this.status.awaiting) {
      case "TakeBack":
        return row(
          say("Take it back", { kind: "yes" }, true),
          say("Play on", { kind: "no" }),
          say("Show me why", { kind: "why", value: null }),
        );
      case "DrawAnswer":
        return row(say("Accept", { kind: "yes" }), say("Decline", { kind: "no" }, true));
      case "Attempt":
        return row(say("Show the answer", { kind: "answer" }), say("Skip", { kind: "skip" }));
      case "Nothing":
        return row(
          this.view.tree.mainLine.length > 1 && answer("Review it", () => this.review(), true),
          answer("Play again", () => this.chooseGame(this.rating?.level ?? this.status.nextLevel)),
        );
      default:
        return undefined;
    }
  }
}
