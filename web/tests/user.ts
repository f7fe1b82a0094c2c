// What a user does and sees, on either page. Any error in a script, or call to another host, fails a test.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const SIZES = [
  { width: 360, height: 640 },
  { width: 375, height: 553 },
  { width: 667, height: 375 },
  { width: 1280, height: 800 },
];
/** Black's third move allows mate in one. */
export const SCHOLARS_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

interface Choices {
  side?: string;
  clock?: string;
  fen?: string;
  opening?: string;
  coach?: boolean;
  pace?: boolean;
}

/** The squares over which something else is drawn than the piece that they name. */
function misdrawnSquares(): unknown[] {
  const figures = [...document.querySelectorAll(".pieces .piece")].map((figure) => {
    const { x, y, width, height } = figure.getBoundingClientRect();
    const letter = figure.querySelector("use")?.href.baseVal.at(-1) ?? "";
    return { x: x + width / 2, y: y + height / 2, piece: figure.matches(".White") ? letter.toUpperCase() : letter };
  });
  return [...document.querySelectorAll<HTMLElement>(".square")].flatMap((square) => {
    const { left, right, top, bottom } = square.getBoundingClientRect();
    const over = figures.filter(({ x, y }) => x > left && x < right && y > top && y < bottom);
    return over.map(({ piece }) => piece).join("") === square.dataset.piece ? [] : [square.dataset.square];
  });
}

export class User {
  readonly remark: Locator;
  readonly moves: Locator;

  constructor(readonly page: Page) {
    this.remark = page.getByRole("region", { name: "Comment" });
    this.moves = page.getByRole("group", { name: "Moves" });
  }

  square(name: string): Locator {
    return this.page.locator(`[data-square="${name}"]`);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  press(name: string | RegExp): Promise<void> {
    return this.button(name).click();
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Such as `e2e4`. */
  async move(squares: string, how: "click" | "tap" = "click"): Promise<void> {
    await expect(this.page.locator(".board.live:not(.pending)")).toBeVisible();
    await this.square(squares.slice(0, 2))[how]();
    await this.square(squares.slice(2))[how]();
  }

  /** With Tab, the arrow keys and Enter, on a board that White is nearest. */
  async moveByKeys(squares: string): Promise<void> {
    await expect(this.page.locator(".board.live:not(.pending)")).toBeVisible();
    await this.tabTo(this.page.locator(".square[tabindex='0']"));
    for (const to of [squares.slice(0, 2), squares.slice(2)]) {
      const from = (await this.page.locator(":focus").getAttribute("data-square")) ?? "";
      const steps = (index: number, up: string, down: string) => {
        const distance = to.charCodeAt(index) - from.charCodeAt(index);
        return Array<string>(Math.abs(distance)).fill(distance > 0 ? up : down);
      };
      await this.keys(...steps(0, "ArrowRight", "ArrowLeft"), ...steps(1, "ArrowUp", "ArrowDown"), "Enter");
    }
  }

  async tabTo(target: Locator): Promise<void> {
    for (let stops = 0; stops < 40; stops++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await this.keys("Tab");
    }
    throw new Error(`Tab does not reach ${target}`);
  }

  async type(line: string): Promise<void> {
    await this.page.getByRole("textbox", { name: /Type a move|Moves, FEN/ }).fill(line);
    await this.keys("Enter");
  }

  /** Fills in the form for a new game, in which Portcullis answers at once, and leaves it open. */
  async setUp(choices: Choices): Promise<void> {
    const form = this.page.getByRole("dialog");
    await this.press("New game");
    await form.getByLabel("You play").selectOption(choices.side ?? "White");
    await form.getByLabel("Clock").selectOption(choices.clock ? "Other…" : "None");
    if (choices.clock) await form.getByLabel("Time control").fill(choices.clock);
    await form.getByLabel("Stop me").setChecked(choices.coach ?? false);
    await form.getByLabel("a person's time").setChecked(choices.pace ?? false);
    await form.locator("details").evaluate((details) => details.setAttribute("open", ""));
    await form.getByLabel("FEN").fill(choices.fen ?? "");
    await form.getByLabel("Opening").fill(choices.opening ?? "");
  }

  async begin(choices: Choices): Promise<void> {
    await this.setUp(choices);
    await this.press("Start");
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  /** Each is a FEN's letter and a square, such as `Pe4`. */
  async sees(...pieces: string[]): Promise<void> {
    for (const piece of pieces)
      await expect(this.square(piece.slice(1))).toHaveAttribute("data-piece", piece.charAt(0));
    await expect.poll(() => this.page.evaluate(misdrawnSquares)).toEqual([]);
  }

  hears(text: string | RegExp): Promise<void> {
    return expect(this.remark).toContainText(text);
  }

  seesArrow(kind: string, squares: string | RegExp): Promise<void> {
    const arrows = this.page.locator(`.arrow.${kind}`);
    const drawn = () => arrows.evaluateAll((all) => all.map((arrow) => arrow.dataset.at));
    return expect.poll(drawn).toContainEqual(expect.stringMatching(squares));
  }

  async paste(pgn: string): Promise<void> {
    await this.page.getByRole("link", { name: "Review", exact: true }).click();
    await this.page.locator(".adding details").evaluate((details) => details.setAttribute("open", ""));
    await this.page.getByRole("textbox", { name: "PGN" }).fill(pgn);
    await this.page.getByLabel("Quick review").check();
    await this.press("Review");
  }

  /** The text of the file that a button saves. */
  async saves(name: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }

  /**
   * At every size, the board, its controls and the remark are in sight together, and nothing is too wide, even with
   * large text. Every target is 44 pixels across, apart from the squares, and from moves on a desktop.
   */
  async findsThatItFits(): Promise<void> {
    const faults = () =>
      this.page.evaluate(() => {
        const wide = [
          ...document.querySelectorAll("html, .layout, .pane, .extras, dialog, button:not(.square), .clock"),
        ];
        const exempt = innerWidth >= 900 ? ".square, .move, .link" : ".square";
        const targets = [
          ...document.querySelectorAll(`:is(a, button, select, summary, input, textarea):not(${exempt})`),
        ];
        const small = targets.filter((target) => {
          const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
          return target.checkVisibility() && Math.min(width, height) < 43.5;
        });
        const cut = wide.filter((element) => element.scrollWidth > element.clientWidth + 1);
        return [...cut, ...small].map((element) => `${innerWidth}: ${element.outerHTML.slice(0, 120)}`);
      });
    for (const size of SIZES) {
      await this.page.setViewportSize(size);
      await this.page.locator(".layout").evaluate((layout) => layout.scrollTo(0, 0));
      for (const part of [".board", ".controls", ".remark", ".remark p >> nth=0"]) {
        await expect(this.page.locator(part), `${part} at ${size.width}`).toBeInViewport({
          ratio: 0.99,
          timeout: 5000,
        });
      }
      expect((await this.page.locator(".board").boundingBox())?.width).toBeGreaterThan(240);
      expect(await faults()).toEqual([]);
      await this.page.locator("html").evaluate((root) => root.style.setProperty("font-size", "150%"));
      expect(await faults()).toEqual([]);
      await this.page.locator("html").evaluate((root) => root.style.removeProperty("font-size"));
    }
  }

  /** In both colour schemes, axe-core finds nothing serious. */
  async findsItAccessible(): Promise<void> {
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page: this.page })
        .setLegacyMode()
        .options({ iframes: false })
        .analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
    }
  }
}

export const test = base.extend<{ user: User }>({
  user: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("request", (request) => {
      if (/^https?:/.test(request.url()) && new URL(request.url()).hostname !== "127.0.0.1") faults.push(request.url());
    });
    await use(new User(page));
    expect(faults).toEqual([]);
    await expect(page.getByText("Something went wrong")).toHaveCount(0);
  },
});
