// Takes in files of any kind: games, puzzles or a backup. Each part goes where it belongs, whichever screen was open.

import type { Batch, Expected } from "#types";
import { type Child, html, sentence } from "../board/dom.ts";
import { restoreSettings } from "./backup.ts";
import { addPuzzles } from "./deck.ts";
import { Engine, librarian } from "./engine.ts";
import { library, type Row } from "./library.ts";
import { counted } from "./notices.ts";
import { noteUnbacked } from "./persistence.ts";
import { Progress } from "./progress.ts";

/** A file is held in memory while it is read. This is room for about 100,000 reviewed games. */
const MAX_FILE_BYTES = 1 << 30;
const PART_BYTES = 1 << 22;
const MAX_FAULTS = 20;

/** What has come of some files, or of a fetch. */
export class Intake {
  /** Each game once, but for those of a backup, which stay as they were saved. */
  readonly rows = new Map<string, Row>();
  readonly faults: string[] = [];
  readonly games = { new: 0, updated: 0, known: 0 };
  readonly puzzles = { new: 0, updated: 0, known: 0 };
  onGrowth = () => {};
  private hasSettings = false;
  private isBackup = false;
  private taken = new Set<string>();

  get gameCount(): number {
    return this.games.new + this.games.updated + this.games.known;
  }

  get puzzleCount(): number {
    return this.puzzles.new + this.puzzles.updated + this.puzzles.known;
  }

  /** The next batches are of another file. */
  beginFile(): void {
    this.taken = new Set();
    this.isBackup = false;
  }

  async take({ games, puzzles, settings, warnings }: Batch, source = ""): Promise<Row[]> {
    for (const warning of warnings) this.complain(warning, source);
    if (settings) {
      await restoreSettings(settings);
      this.hasSettings = this.isBackup = true;
    }
    const added = await library.add(games, this.taken);
    for (const { row, fate } of added) {
      this.games[fate] += 1;
      if (!this.isBackup) this.rows.set(row.id, row);
    }
    const news =
      added.filter(({ fate }) => fate === "new").length + (puzzles ? await this.takePuzzles(puzzles, source) : 0);
    if (news > 0) await noteUnbacked(this.isBackup ? "restored" : "added", news);
    this.onGrowth();
    return added.map(({ row }) => row);
  }

  /** Returns how many are new. */
  private async takePuzzles(pgn: string, source: string): Promise<number> {
    const { counts, warnings } = await addPuzzles(pgn);
    for (const warning of warnings) this.complain(warning, source);
    this.puzzles.new += counts.added;
    this.puzzles.updated += counts.updated;
    this.puzzles.known += counts.known;
    return counts.added;
  }

  async takeText(pgn: string): Promise<Row[]> {
    const rows = [];
    for (const batch of await librarian.call("readText", pgn)) rows.push(...(await this.take(batch)));
    return rows;
  }

  complain(error: unknown, source = ""): void {
    const clause = error instanceof Error ? error.message : String(error);
    this.faults.push(source ? `${source}: ${clause}.` : sentence(clause));
  }

  /** In sentences, with a link to the screen that is not `here`. */
  summary(here: Expected): Child[] {
    const tell = (counts: typeof this.games, noun: string, link: Child) => {
      const updated = counts.updated > 0 ? `, ${counts.updated} brought up to date` : "";
      const known = counts.known > 0 ? `, and ${counts.known} kept already` : "";
      return html("p", {}, `${counted(counts.new, `new ${noun}`)}${updated}${known}. `, link);
    };
    const link = (screen: Expected, href: string, text: string) => screen !== here && html("a", { href }, text);
    const more = this.faults.length - MAX_FAULTS;
    return [
      this.gameCount > 0 && tell(this.games, "game", link("games", "#review", "Go to the games")),
      this.puzzleCount > 0 && tell(this.puzzles, "puzzle", link("puzzles", "#drill", "Go to the drill")),
      this.hasSettings && html("p", {}, "Your settings are restored."),
      ...this.faults.slice(0, MAX_FAULTS).map((fault) => html("p", { class: "fault" }, fault)),
      more > 0 && html("p", { class: "fault" }, `And ${more} more.`),
    ];
  }
}

/** Reads files one after another, and shows how far it is. What is stored when it is cancelled stays. */
export class Loader {
  readonly progress = new Progress(() => {
    this.isCancelled = true;
  });
  private isCancelled = false;
  private last: Promise<unknown> = Promise.resolve();

  /** A position with moves is taken for a puzzle only where puzzles are `expected`. */
  constructor(private readonly expected: Expected) {}

  load(files: File[]): Promise<Intake> {
    const loaded = this.last.then(async () => {
      const [intake, engine] = [new Intake(), new Engine()];
      this.isCancelled = false;
      for (const file of files) {
        if (!this.isCancelled)
          await this.read(file, engine, intake).catch((error) => intake.complain(error, file.name));
      }
      engine.close();
      this.progress.hide();
      return intake;
    });
    this.last = loaded;
    return loaded;
  }

  private async read(file: File, engine: Engine, intake: Intake): Promise<void> {
    if (file.size > MAX_FILE_BYTES) throw new Error("it is over 1 GB; split it, or use the program at a terminal");
    const title = `Loading ${file.name || "the PGN"}`;
    this.progress.show(title, 0);
    for (let offset = 0; offset === 0 || offset < file.size; offset += PART_BYTES) {
      const part = await file.slice(offset, offset + PART_BYTES).arrayBuffer();
      await engine.call("addToFile", new Uint8Array(part), offset);
    }
    await engine.call("openFile", this.expected);
    intake.beginFile();
    for (let batch = await engine.call("readBatch"); batch; ) {
      if (this.isCancelled) throw new Error("the loading was cancelled; load it again for the rest");
      const [next] = await Promise.all([engine.call("readBatch"), intake.take(batch, file.name)]);
      this.progress.show(title, batch.share);
      batch = next;
    }
  }
}

/** Lets files be dropped on an element. */
export function acceptDrops(element: HTMLElement, take: (files: File[]) => void): void {
  element.ondragover = (event) => event.preventDefault();
  element.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
}
