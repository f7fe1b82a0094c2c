// The Analyse screen. `#analyse/FEN/MOVES/PLY` opens a position. The tree is kept for a reload and for the next visit.

import { button, type Child, fill, html, remember, row, sentence } from "../board/dom.ts";
import { GameView } from "../board/game-view.ts";
import type { Tree } from "../board/tree.ts";
import { assistant } from "./assistant.ts";
import { ANALYSIS } from "./backup.ts";
import { Editor } from "./editor.ts";
import { Intake } from "./intake.ts";
import { download } from "./notices.ts";
import { playFrom, prompt, type Screen } from "./parts.ts";
import { fetchLink, isLink } from "./sites.ts";
import { soundSwitch } from "./sounds.ts";
import { read, write } from "./storage.ts";

const HELP = "Move the pieces of either side. The coach judges each move, and a new one becomes a variation.";
/** Stepping through moves should not store each. */
const SAVE_MILLISECONDS = 200;

/** The tree, and the moves that lead to the place on the board. */
interface Analysis {
  pgn: string;
  path: string[];
  isFlipped?: boolean;
}

export class AnalyseScreen implements Screen {
  private readonly view: GameView = new GameView({
    assistant,
    help: HELP,
    more: (place): Child[] => [place === this.view.tree.start && row(this.view.shortcut("Load or set up a position"))],
    onPlace: () => this.notePlace(),
    onEdit: () => this.save(),
  });
  readonly element = html("div", { class: "screen" }, this.view.element);
  private readonly editor = new Editor(
    (fen) => this.take(fen),
    () => this.showBoard(),
  );
  private readonly fen = html("p", { class: "faint details fen" });
  private readonly messages = html("div", { class: "stack", role: "status" });
  private timer = 0;
  /** What is typed waits for the board to have its analysis. */
  private opened = Promise.resolve();

  constructor() {
    const { view } = this;
    const edit = () => {
      view.leave();
      this.editor.open(view.fen, view.layout.board.isFlipped ? "Black" : "White");
      fill(this.element, this.editor.element);
    };
    const keep = async () => {
      const [game] = await new Intake().takeText(view.pgn);
      if (game) location.hash = `#review/${game.id}`;
      else fill(this.messages, html("p", { class: "fault" }, "There is no game to keep yet."));
    };
    const actions = row(
      button("Set up a position", edit),
      button("Start again", () => this.open("", [], 0)),
      button("Play from here", () => playFrom(view.fen)),
      button("Keep and review", keep),
      button("Save as PGN", () => download("analysis.pgn", view.pgn)),
    );
    actions.classList.add("actions");
    const typing = prompt("Moves, FEN, PGN or link", "Go", (text) => this.take(text));
    fill(view.extras, typing, this.messages, actions, this.fen);
    view.toolbar.append(soundSwitch());
    view.layout.onFlip = () => this.save();
    addEventListener("pagehide", () => this.timer && this.save());
  }

  enter(path: string[]): Promise<void> {
    const opening = this.follow(path);
    this.opened = opening.catch(() => {});
    return opening;
  }

  private async follow([fen, moves, ply]: string[]): Promise<void> {
    this.attach();
    // This tab's own analysis is in its history, whatever another tab has stored since.
    const own: Analysis | undefined = history.state?.analysis;
    const last = own ?? (this.view.pgn ? undefined : ((await read("sessions", ANALYSIS)) as Analysis | undefined));
    if (last) await this.load(last);
    else if (this.view.pgn) this.showBoard();
    else await this.open("", [], 0);
    if (fen === undefined) return;
    await this.open(fen, moves ? moves.split(" ") : [], Number(ply) || 0).catch((error) =>
      fill(this.messages, html("p", { class: "fault" }, sentence(error))),
    );
  }

  leave(): void {
    this.view.leave();
  }

  /** Putting it there again would take the focus from it. */
  private attach(): void {
    if (!this.element.contains(this.view.element)) fill(this.element, this.view.element);
  }

  private showBoard(): void {
    this.attach();
    this.view.show(this.view.current);
  }

  private load({ pgn, path, isFlipped }: Analysis): Promise<void> {
    this.view.layout.face(isFlipped ? "Black" : "White");
    return this.view.load(pgn, false, (tree) => tree.find(path));
  }

  private async open(fen: string, moves: string[], ply: number): Promise<void> {
    const rules = await assistant.rules();
    await this.replace(rules("pgnOfMoves", fen, moves), [], (tree) => tree.mainLine[ply] ?? tree.end);
  }

  /** A FEN, moves, PGN or a link. It throws if that cannot be read. */
  private async take(typed: string): Promise<void> {
    await this.opened;
    const rules = await assistant.rules();
    const read = (text: string) => rules("readInput", this.view.tree.fen, this.view.current.path(), text);
    const isFetched = isLink(typed.trim()) && !/\/(analysis|editor)\//.test(typed);
    const input = read(isFetched ? await fetchLink(typed.trim()) : typed);
    if (input.kind === "moves") return this.view.play(input.moves);
    await this.replace(input.pgn, input.warnings, (tree) => tree.end);
    // In the field, the arrow keys would not step through the game.
    this.view.remark.focus();
  }

  /** The analysis that it replaces can be brought back. */
  private async replace(pgn: string, warnings: string[], choose: (tree: Tree) => Tree["end"]): Promise<void> {
    const last = this.view.tree.start.children.length > 0 && this.view.pgn !== pgn && this.analysis();
    const back =
      last && button("Bring back the last analysis", () => this.replace(last.pgn, [], (tree) => tree.find(last.path)));
    this.attach();
    await this.view.load(pgn, false, choose);
    fill(this.messages, ...warnings.map((warning) => html("p", { class: "fault" }, sentence(warning))), back);
    this.save();
  }

  private analysis(): Analysis {
    return { pgn: this.view.pgn, path: this.view.current.base.path(), isFlipped: this.view.layout.board.isFlipped };
  }

  private notePlace(): void {
    this.fen.textContent = this.view.fen;
    this.timer ||= window.setTimeout(() => this.save(), SAVE_MILLISECONDS);
  }

  private save(): void {
    const analysis = this.analysis();
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.element.isConnected) remember("#analyse", { analysis });
    void write("sessions", ANALYSIS, analysis);
  }
}
