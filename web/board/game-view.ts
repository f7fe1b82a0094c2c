// One board with a tree of variations, for every screen. Stepping reads only the page's copy of the tree, and the
// legal moves come from Rust on the page's own thread, so neither waits for a search.

import type { Badge, Choice, Drawing, Edit, Explanation, Inspection, Step, TreeView } from "#types";
import type { call } from "../engine/call.ts";
import type { Assistant } from "./assistant.ts";
import type { Hand, Scene } from "./board.ts";
import { type Control, controlButton, listenForKeys, listenForWheel } from "./controls.ts";
import { button, type Child, fill, html, sentence } from "./dom.ts";
import { legalHand } from "./hands.ts";
import { Layout } from "./layout.ts";
import { LivePanel } from "./live-lines.ts";
import { MoveList, nameOf, signed } from "./moves.ts";
import { arrow } from "./overlay.ts";
import { Postponed } from "./postponed.ts";
import { Remark } from "./remark.ts";
import { Tools } from "./tools.ts";
import { Place, Tree } from "./tree.ts";

/** Stepping through moves should not start a search at each. */
const SETTLE_MILLISECONDS = 120;
const EARLIER = "This is an earlier position. The curved arrow leads back to the game.";
const LINE_TONES = { refutation: "bad", threat: "bad", better: "good", best: "good" } as const;
const NO_TREE: TreeView = {
  fen: "",
  start: { board: "8/8/8/8/8/8/8/8", turn: "White" },
  nodes: [{ id: 0, children: [] }],
  end: 0,
};

export interface Options {
  /** Without it the tree can only be read. */
  assistant?: Assistant | undefined;
  /** The screen's own buttons, and keys that need none. */
  controls?: Control[];
  keys?: Control[];
  /** What is said at the start, if the record says nothing there. */
  help?: string;
  /** What the screen adds to the remark on a place. */
  more?(place: Place): Child[];
  onPlace?(place: Place): void;
  /** The user has changed the tree. */
  onEdit?(edit: Edit): void;
}

/** What a screen makes of one place: a turn in a game, or a puzzle. */
export interface Pose {
  remark: Child[];
  tone?: "good" | "bad" | undefined;
  drawings?: Drawing[];
  /** With this, a move there is the screen's to deal with. It is drawn at once. */
  onMove?: ((choice: Choice) => void) | undefined;
  onIllegal?: ((squares: string) => void) | undefined;
  /** The legal moves, where Rust cannot be asked. */
  choices?: Choice[] | undefined;
  /** With this, only `hand` moves the pieces there, and any other touch calls it. */
  onTouch?: (() => void) | undefined;
  hand?: Hand | undefined;
  premove?: string[] | undefined;
  /** Keeps the engine's opinions out of sight, and lets no variation be tried unless `allowsVariations`. */
  isSecret?: boolean;
  allowsVariations?: boolean;
}

let views = 0;

export class GameView {
  readonly remark = new Remark(
    (place) => this.go(place),
    (place, line) => this.enterLine(place, line),
  );
  readonly layout = new Layout(this.remark.element);
  readonly element = this.layout.element;
  /** The screen's own part of the pane. */
  readonly extras = html("div", { class: "extras" });
  /** The row below the list of moves. */
  readonly toolbar = html("div", { class: "toolbar" });
  tree = new Tree(NO_TREE);
  current = this.tree.start;
  /** The tree as it is saved. */
  pgn = "";

  private readonly handle = views++;
  private readonly list = new MoveList((place) => this.go(place));
  private readonly tools = new Tools(this, this.layout.board);
  private readonly live = new LivePanel({
    onEnter: (title, place, line) => this.pin(title, place, line),
    onBest: () => this.redraw(),
    onSwitch: () => this.show(this.current),
  });
  private readonly postponed = new Postponed();
  private readonly homeButton: HTMLButtonElement;
  private rules: typeof call | undefined;
  private posed: (Pose & { place: Place }) | undefined;
  private inspection: Inspection | undefined;
  /** The place that the remark is about. A remark that is out of date stays while the user is in one of its lines. */
  private told: Place | undefined;
  private isStale = true;
  private settling = 0;
  private isJudging = false;

  constructor(private readonly options: Options) {
    const { assistant, controls = [], keys = [] } = options;
    const step = (label: string, icon: Control["icon"] & string, key: string, to: () => Place | undefined) => ({
      ...{ label, icon, key },
      action: () => this.step(to() ?? this.current),
    });
    const first = step("Start", "first", "Home", () => this.tree.start);
    const back = step("Back", "back", "ArrowLeft", () => this.current.previous);
    const forward = step("Forward", "forward", "ArrowRight", () => this.current.children[0] ?? this.onward());
    const last = step("End", "last", "End", () => this.tree.end);
    const home = step("Back to the game", "game", "Escape", () => this.home);
    const unseen: Control[] = [
      { label: "The variation before", key: "ArrowUp", action: () => this.switchVariation(-1) },
      { label: "The next variation", key: "ArrowDown", action: () => this.switchVariation(1) },
      { label: "The better line", key: "b", action: () => this.remark.enter("good") },
      { label: "The refutation", key: "r", action: () => this.remark.enter("bad") },
      { label: "Engine", key: "l", action: () => this.live.switch() },
    ];
    const { flip, pane } = this.layout;
    const isCrowded = controls.length > 1;
    const steps = isCrowded ? [back, forward] : [first, back, forward, last];
    this.homeButton = controlButton(home);
    this.homeButton.classList.add("home");
    const others = controls.length > 0 ? controls : [flip];
    fill(this.layout.controls, ...steps.map(controlButton), this.homeButton, ...others.map(controlButton));
    fill(this.toolbar, controls.length > 0 && controlButton(flip), ...(assistant ? this.tools.elements : []));
    const sheet = html("div", { class: "sheet" }, this.list.element, this.toolbar);
    fill(pane, assistant && this.live.element, sheet, this.extras);
    const all = [...controls, ...keys, first, back, forward, last, home, flip, ...unseen, ...this.tools.controls];
    listenForKeys(this.element, all);
    listenForWheel(this.element, this.layout.board.element, back, forward);
  }

  /** Where "Back to the game" leads. */
  get home(): Place {
    return this.posed?.place ?? this.tree.anchor(this.current);
  }

  /** The legal moves on the board. */
  get choices(): Choice[] {
    return this.inspection?.choices ?? [];
  }

  /** The FEN of the board. */
  get fen(): string {
    return this.inspection?.fen ?? this.tree.fen;
  }

  /** Takes a tree that cannot be edited. It shows nothing yet. */
  open(view: TreeView): void {
    this.tree = new Tree(view);
    this.current = this.tree.start;
    this.posed = this.rules = undefined;
    this.layout.showBar(false);
    this.refresh();
  }

  /** Takes a PGN, and shows the place that `choose` finds in it. No edit changes the moves of a game. */
  async load(pgn: string, isGame = false, choose = (tree: Tree) => tree.end): Promise<void> {
    const rules = await this.options.assistant?.rules();
    if (!rules) return;
    this.postponed.finish();
    this.open(rules("openTree", this.handle, pgn, isGame));
    this.rules = rules;
    this.pgn = pgn;
    const place = choose(this.tree);
    this.refresh();
    this.show(place);
  }

  /** Draws the list and the remark anew, after a change to the places. */
  refresh(): void {
    this.list.show(this.tree);
    this.list.light(this.current);
    this.isStale = true;
  }

  /** Changes the tree, and returns the place that the change leads to. It shows nothing. */
  change(edit: Edit): Place {
    this.postponed.finish();
    if (!this.rules) return this.current;
    const { tree, node, pgn } = this.rules("editTree", this.handle, edit);
    this.tree.update(tree);
    this.pgn = pgn;
    this.refresh();
    return this.tree.at(node);
  }

  /** Plays moves in any spelling into the tree, with those of any line that leads to `from`. */
  add(from: Place, moves: string[]): Place {
    return this.change(playing(from, moves));
  }

  /** A change by the user. */
  edit(edit: Edit): void {
    const before = this.pgn;
    this.go(this.change(edit), true);
    if (this.pgn !== before) this.options.onEdit?.(edit);
  }

  /** Tries moves on the board. It throws if one is not legal. */
  play(moves: string[]): void {
    this.edit(playing(this.current, moves));
  }

  aside(from: Place, steps: Step[]): Place[] {
    return from.aside(steps);
  }

  /** Goes to a place and says something there, until the next pose. With `stays`, the board is left where it is. */
  pose(place: Place, pose: Pose, stays = false): void {
    this.postponed.finish();
    const isNews = pose.tone && (pose.tone !== this.posed?.tone || place !== this.posed.place);
    this.posed = { ...pose, place };
    if (stays && this.tree.has(this.current)) return void this.redraw();
    this.isStale = true;
    this.go(place, true);
    if (isNews && pose.tone) this.options.assistant?.sound(pose.tone);
  }

  unpose(): void {
    this.posed = undefined;
    this.isStale = true;
  }

  /** Shows a place as a diagram for the remark. A touch of the board leads back. */
  illustrate(place: Place, drawings: Drawing[], mark?: Badge): void {
    const owner = this.current.owner ?? this.current;
    this.show(Object.assign(new Place(place.position, place.previous), { owner, drawings, mark }));
  }

  /** For a remark: a line that can be entered and stepped through while the remark stays. */
  line(title: string, tone: Drawing["kind"], from: Place, steps: Step[]): Child {
    return this.remark.line(title, tone, from.aside(steps));
  }

  /** For a remark: what the coach says of the position at `from`. */
  explain(from: Place, { text, lines }: Explanation): Child[] {
    const shown = lines.map(({ kind, moves, given }) => {
      const known = from.children.find((child) => child.step?.san === moves[0]?.san);
      const start = given ? (known ?? from.aside(moves)[0] ?? from) : from;
      return this.line(sentence(kind).slice(0, -1), LINE_TONES[kind], start, moves.slice(given));
    });
    return [html("p", {}, text), ...shown];
  }

  /** A step by the user, which brings the board into sight. */
  go(place: Place, evenIfThere = false): void {
    if (place === this.current && !this.isStale && !evenIfThere) return;
    const { step } = place;
    if (step && place.previous === this.current) {
      this.options.assistant?.sound(step.check ? "check" : step.victim ? "capture" : "move");
    }
    this.show(place);
    requestAnimationFrame(() => this.element.scrollTo(0, 0));
  }

  /** Upright, the screen's own part is below the first screenful. This button leads there. */
  shortcut(label: string): HTMLButtonElement {
    const reach = () => this.extras.scrollIntoView({ block: "start" });
    return button(label, reach, { class: "upright" });
  }

  /** The screen is no longer shown. */
  leave(): void {
    clearTimeout(this.settling);
    this.options.assistant?.stopWatching();
  }

  show(place: Place): void {
    const subject = place.owner ?? place;
    const isSecret = this.posed?.isSecret === true;
    const node = place.base.node?.id ?? 0;
    this.current = place;
    this.inspection = this.rules?.("inspect", this.handle, node, place.path(place.base));
    if (subject !== this.told || (this.isStale && !place.owner)) {
      const pose = this.poseAt(subject);
      this.remark.say(pose?.remark ?? this.describe(subject), pose?.tone);
      this.told = subject;
      this.isStale = false;
    }
    const isFork = place.children.length > 1 || (place === this.tree.end && place.children.length > 0);
    this.remark.show(place, isFork && !this.isLocked ? place.children : []);
    this.list.light(place);
    this.layout.showMaterial(place.position);
    const isSearched = !isSecret && this.live.isOn && this.choices.length > 0;
    this.live.element.hidden = isSecret;
    this.live.turnTo(place, isSearched ? this.fen : undefined, this.inspection?.ending);
    this.redraw();
    this.options.onPlace?.(place);
    if (!this.element.isConnected) return;
    this.leave();
    this.settling = window.setTimeout(() => this.consult(isSearched), SETTLE_MILLISECONDS);
  }

  redraw(): void {
    this.postponed.finish();
    const { current, layout } = this;
    const isAway = current !== this.home;
    this.tools.show(this.isLocked ? undefined : this.inspection);
    this.homeButton.classList.toggle("lit", isAway);
    this.element.classList.toggle("away", isAway);
    layout.board.show(this.scene());
    const hasBar = !this.posed?.isSecret && Boolean(this.options.assistant || this.tree.end.verdict);
    const mate = current.step?.san.endsWith("#") ? { White: 0, Black: 100 }[current.position.turn] : undefined;
    layout.showBar(hasBar, mate ?? this.live.best?.chances ?? current.verdict?.chances, this.live.isSearching);
  }

  private step(place: Place): void {
    if (place === this.current) this.go(place);
    else this.drawFirst(place.position, () => this.go(place));
  }

  private drawFirst(position: Scene["position"], rest: () => void): void {
    this.layout.board.show({ position, isPending: true });
    this.postponed.add(rest);
  }

  /** Whether no variation may be tried. */
  private get isLocked(): boolean {
    return this.posed?.isSecret === true && !this.posed.allowsVariations;
  }

  private poseAt(place: Place): Pose | undefined {
    return this.posed?.place === place ? this.posed : undefined;
  }

  /** While the game is secret, the coach speaks only of moves that are tried beside it. */
  private isJudged(place: Place): boolean {
    if (this.poseAt(place) || this.isLocked) return false;
    return !this.posed?.isSecret || !this.tree.isMain(place);
  }

  private scene(): Scene {
    const { current, rules } = this;
    const { position, node, drawings } = current;
    const pose = this.poseAt(current);
    const verdict = this.isJudged(current) && !drawings ? current.verdict : undefined;
    const told = verdict?.explanation.drawings ?? [];
    const coached = drawings ?? pose?.drawings ?? (told.length > 0 ? told : arrow(this.live.best?.moves[0], "note"));
    const canEdit = rules && !this.isLocked && !drawings;
    const onTouch = drawings ? () => this.go(current.owner ?? this.home) : pose?.onTouch;
    const scene: Scene = {
      position,
      badge: pose?.isSecret && !pose.allowsVariations ? undefined : current.badge,
      sketches: [...coached, ...(this.isLocked ? [] : (node?.shapes ?? []))],
      premove: pose?.premove,
      hand: pose?.hand,
      onTouch,
    };
    if (canEdit)
      scene.onShape = (shape) =>
        this.edit({ kind: "draw", node: (node ?? this.add(current, []).node)?.id ?? 0, shape });
    if (onTouch) return scene;
    const { board } = this.layout;
    if (pose?.onMove) {
      const move = (choice: Choice) => this.drawFirst(choice, () => pose.onMove?.(choice));
      scene.hand = legalHand(board, position.turn, pose.choices ?? this.choices, move, pose.onIllegal);
    } else if (canEdit) {
      const move = (choice: Choice) => this.drawFirst(choice, () => this.play([choice.san]));
      scene.hand = legalHand(board, position.turn, this.choices, move, (squares) => this.refuse(squares));
    } else if (this.posed) {
      scene.onTouch = () => this.go(this.home);
    }
    return scene;
  }

  /** Says and draws the rule that a move breaks. */
  refuse(squares: string): void {
    const refusal = this.rules?.("refusal", this.tree.fen, this.current.path(), squares);
    if (!refusal) return;
    const said = [html("p", { class: "fault" }, refusal.text)];
    const [heading = html("h2", {}, "Not a legal move"), ...rest] = this.poseAt(this.current)?.remark ?? [];
    this.remark.say([heading, ...said, ...rest]);
    this.isStale = true;
    this.layout.board.show({ ...this.scene(), sketches: refusal.drawings });
  }

  /** Says something under the remark's heading, until the next step. */
  mention(text: string): void {
    const [heading, ...rest] = this.describe(this.current);
    this.remark.say([heading, html("p", { class: "news" }, text), ...rest]);
    this.isStale = true;
  }

  private describe(place: Place): Child[] {
    const { step, node, previous } = place;
    const isEarlier = this.posed?.isSecret && this.tree.isMain(place) && place !== this.home;
    const notes = [
      ...[node?.preface, node?.comment].map((text) => text && html("p", { class: "comment" }, text)),
      isEarlier && html("p", { class: "faint" }, EARLIER),
    ];
    const more = this.options.more?.(place) ?? [];
    if (!step || !previous) {
      const help = !node?.comment && this.options.help && html("p", { class: "faint" }, this.options.help);
      return [html("h2", {}, `${place.position.turn} to move`), ...more, help, ...notes];
    }
    const verdict = this.isJudged(place) ? place.verdict : undefined;
    const isAwaited = !verdict && this.isJudged(place) && this.rules && step.from;
    const aside = [!this.tree.isMain(place) && "a variation", signed(verdict?.evaluation)].filter(Boolean);
    const [text, ...lines] = verdict ? this.explain(previous, verdict.explanation) : [];
    const name = html("span", { "data-mark": place.badge?.kind }, nameOf(place));
    return [
      html("h2", {}, name, html("span", { class: "faint" }, aside.join(" · "))),
      ...more,
      text,
      isAwaited && html("p", { class: "faint" }, "The coach is looking…"),
      ...notes,
      ...lines,
    ];
  }

  /** Asks for the verdict on the move on the board, and for the lines after it. */
  private consult(isSearched: boolean): void {
    void this.judge();
    if (!isSearched) return;
    this.options.assistant?.watch(this.tree.fen, this.current.path(), (lines) => this.live.hear(lines));
  }

  /** One verdict is asked for at a time, so that none queue up behind the user's steps. */
  private async judge(): Promise<void> {
    const { current: place, tree } = this;
    const { assistant } = this.options;
    if (!assistant || this.isJudging || !place.node?.step?.from || place.verdict || !this.isJudged(place)) return;
    this.isJudging = true;
    const verdict = await assistant.judge(tree.fen, place.path()).finally(() => {
      this.isJudging = false;
    });
    this.postponed.finish();
    place.verdict ??= verdict;
    this.list.show(this.tree);
    this.list.light(this.current);
    if (place !== this.current) {
      this.isStale ||= place === this.told;
      return this.judge();
    }
    if (!this.isJudged(place)) return;
    this.remark.say(this.describe(place));
    this.redraw();
  }

  private enterLine(place: Place, line: Place[]): void {
    for (const member of line) member.owner = this.current.owner ?? this.current;
    this.go(place);
  }

  /** The engine's lines change with the position, so the one that is entered is kept in the remark. */
  private pin(title: string, place: Place, line: Place[]): void {
    const hadFocus = this.live.element.contains(document.activeElement);
    const lead = this.current.owner ? this.current.trail(this.current.base) : [];
    if (lead.length > 0) this.current.children = line.slice(0, 1);
    this.remark.pin(title, [...lead, ...line]);
    this.enterLine(place, line);
    if (hadFocus) this.remark.focus();
  }

  /** From the place before a pose that is outside the tree, forward leads to it again. */
  private onward(): Place | undefined {
    return this.home.previous === this.current ? this.home : undefined;
  }

  /** Goes to another move from the same position, or else into the first variation that follows. */
  private switchVariation(direction: 1 | -1): void {
    const { current } = this;
    const siblings = current.node ? (current.previous?.children ?? []) : [];
    const other = siblings.at((siblings.indexOf(current) + direction) % siblings.length);
    if (!this.isLocked) this.go((siblings.length > 1 ? other : current.children[1]) ?? current);
  }
}

function playing(from: Place, moves: string[]): Edit {
  return { kind: "play", node: from.base.node?.id ?? 0, moves: [...from.path(from.base), ...moves] };
}
