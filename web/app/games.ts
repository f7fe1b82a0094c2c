// The list of games, and the ways to add to it.

import { button, type Child, fill, html, row } from "../board/dom.ts";
import { saveBackup } from "./backup.ts";
import { FetchForm } from "./fetch-form.ts";
import { GameList } from "./game-list.ts";
import { checkbox, fileButton } from "./inputs.ts";
import { installButton } from "./install.ts";
import { acceptDrops, type Intake, Loader } from "./intake.ts";
import type { Screen } from "./parts.ts";
import { safety } from "./persistence.ts";
import { reviewer } from "./reviewer.ts";

export class GamesScreen implements Screen {
  private readonly messages = html("div", { role: "status" });
  private readonly loader = new Loader("games");
  private readonly fetchForm = new FetchForm(
    (...children) => this.say(...children),
    (intake) => this.finish(intake),
  );
  private readonly list = new GameList();
  private readonly quick = checkbox("Quick review: eight times as fast, and less sure");
  private readonly safety = html("div");
  private readonly work = html("div", { class: "column" }, this.list.element);
  readonly element = html("div", { class: "page library" }, this.adding(), this.work, this.keeping());

  constructor() {
    acceptDrops(this.element, (files) => this.load(files));
  }

  async enter(): Promise<void> {
    this.work.prepend(reviewer.progress.element);
    fill(this.safety, safety());
    await Promise.all([this.list.enter(), this.fetchForm.refresh()]);
  }

  private adding(): HTMLElement {
    const text = html("textarea", {
      rows: 4,
      "aria-label": "PGN",
      placeholder: "Paste PGN here, or drop files on this page",
      spellcheck: "false",
    });
    const review = button("Review", async () => {
      review.disabled = true;
      const { faults } = await this.load([new File([text.value], "")]);
      if (faults.length === 0) text.value = "";
      review.disabled = false;
    });
    review.className = "main";
    const choose = fileButton("Choose files", (files) => this.load(files));
    return html(
      "section",
      { class: "card adding" },
      html("h2", {}, "Add your games"),
      this.fetchForm.element,
      html("details", {}, html("summary", {}, "From PGN or a file"), text, this.quick.label, row(review, choose)),
      this.loader.progress.element,
      this.messages,
    );
  }

  private keeping(): HTMLElement {
    const restore = fileButton("Load a backup", (files) => {
      this.element.scrollTop = 0;
      void this.load(files);
    });
    return html(
      "section",
      { class: "card keeping" },
      html("h2", {}, "Kept on this device"),
      this.safety,
      row(button("Save a backup", saveBackup), restore, installButton),
    );
  }

  private say(...children: Child[]): void {
    fill(this.messages, ...children);
  }

  private async load(files: File[]): Promise<Intake> {
    this.say();
    const intake = await this.loader.load(files);
    this.finish(intake);
    return intake;
  }

  /** The games' review begins, and one game alone is opened. */
  private finish(intake: Intake): void {
    const rows = [...intake.rows.values()];
    this.say(...intake.summary("games"));
    reviewer.addUnreviewed(rows.toReversed(), this.quick.box.checked ? "quick" : "full");
    const isAlone = rows.length === 1 && intake.puzzleCount + intake.faults.length === 0;
    if (isAlone && this.element.isConnected) location.hash = `#review/${rows[0]?.id}`;
  }
}
