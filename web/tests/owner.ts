// What a user does with their games, puzzles and files. These tests get the page from a stand-in, which also plays
// the part of Lichess and Chess.com.

import { readFileSync } from "node:fs";
import type { Locator } from "@playwright/test";
import { StandIn } from "./stand-in.ts";
import { test as base, expect, SIZES, User } from "./user.ts";

export { expect };

/** White misses a hanging queen, which makes a puzzle. */
export const MISSED_QUEEN = "1. e4 e5 2. Nf3 Qg5 3. Bc4 Qg6 4. d3 d6 0-1";
/** Black misses a hanging knight. */
export const MISSED_KNIGHT = "1. e4 e5 2. Nf3 d6 3. Ng5 h6 4. Nf3 Nf6 1-0";
export const MATE_IN_ONE = '[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ra8# *\n\n';

export function between(white: string, black: string, moves: string): string {
  return `[White "${white}"]\n[Black "${black}"]\n\n${moves}\n\n`;
}

export function fixture(name: string): string {
  return readFileSync(new URL(`../../tests/fixtures/third-release/${name}`, import.meta.url), "utf8");
}

export class Owner extends User {
  readonly games: Locator = this.page.locator(".games li");
  readonly status: Locator = this.page.getByRole("main").getByRole("status");

  /** Another tab of the same browser. */
  async openTab(address = "#review"): Promise<Owner> {
    const other = new Owner(await this.page.context().newPage());
    await other.page.goto(address);
    return other;
  }

  async visit(screen: string): Promise<void> {
    await this.follow(this.screenLink(screen), screen);
  }

  /** Waits for the screen that a link leads to, since until then a dropped file would land on the old one. */
  async follow(link: Locator, screen: string): Promise<void> {
    await link.click();
    await expect(this.screenLink(screen)).toHaveAttribute("aria-current", "page");
  }

  private screenLink(screen: string): Locator {
    return this.page.getByRole("navigation").getByRole("link", { name: screen });
  }

  /** Drops a file on the screen, and waits to hear what has come of it. */
  async drop(content: string | Buffer, outcome: string | RegExp, name = "file.pgn"): Promise<void> {
    await this.dropOnly(content, name);
    await expect(this.status).toContainText(outcome);
  }

  async dropOnly(content: string | Buffer, name = "file.pgn"): Promise<void> {
    await this.page.locator("main > *").evaluate(
      async (element, [name = "", bytes = ""]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
        element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, Buffer.from(content).toString("base64")],
    );
  }

  async choose(button: string, text: string): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    await chooser.setFiles({ name: "file.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  /** From now on, the games that are added get a quick review. */
  async hurry(): Promise<void> {
    await this.page.locator(".adding details").evaluate((details) => details.setAttribute("open", ""));
    await this.page.getByLabel("Quick review").check();
  }

  async fetch(nameOrLink: string, site = "Lichess"): Promise<void> {
    await this.page.getByLabel("Site").selectOption(site);
    await this.page.getByLabel("Username or link").fill(nameOrLink);
    await this.press("Fetch");
  }

  /** The list has so many games, and no review is under way. */
  async hasGames(count: number): Promise<void> {
    await expect(this.page.getByRole("heading", { name: new RegExp(`^${count || "No"} games?`) })).toBeVisible();
    await expect(this.page.getByRole("progressbar")).toHaveCount(0);
  }

  /** Every value on a shelf of the database, read behind the page's back. */
  shelf<T>(name: string): Promise<T[]> {
    return this.page.evaluate(async (name) => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve, reject) => {
          request.onsuccess = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      if (!(await indexedDB.databases()).some(({ version }) => version === 2)) return [];
      const database = await result(indexedDB.open("portcullis"));
      return result(database.transaction(name).objectStore(name).getAll()).finally(() => database.close());
    }, name);
  }

  async storedGames(): Promise<string[]> {
    return (await this.shelf<{ pgn: string }>("games")).map(({ pgn }) => pgn);
  }

  async storedDeck(): Promise<string> {
    return (await this.shelf<string>("puzzles")).join("");
  }

  /** As the browser's settings do, while the tabs stay open. */
  async clearSiteData(): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const { origin } = new URL(this.page.url());
    await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    await session.detach();
  }

  async playWithAFriend(): Promise<void> {
    await this.visit("Play");
    await this.begin({ side: "Both", coach: false });
    await this.hears("White to move");
  }

  /** At every size and with large text nothing is too wide, every target is 44 pixels high, and axe-core is content. */
  async findsThePageUsable(): Promise<void> {
    const faults = () =>
      this.page.evaluate(() => {
        const all = [...document.querySelectorAll("header *, .page *")];
        const wide = all.filter((it) => it.checkVisibility() && it.getBoundingClientRect().right > innerWidth);
        const targets = [...document.querySelectorAll(":is(header, main) :is(a, button, select, summary, input)")];
        const small = targets.filter((target) => {
          const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
          return target.checkVisibility() && Math.min(width, height) < 43.5;
        });
        return [...wide, ...small].map((element) => element.outerHTML.slice(0, 120));
      });
    for (const size of SIZES) {
      await this.page.setViewportSize(size);
      expect(await faults()).toEqual([]);
      await this.page.locator("html").evaluate((root) => root.style.setProperty("font-size", "150%"));
      expect(await faults()).toEqual([]);
      await this.page.locator("html").evaluate((root) => root.style.removeProperty("font-size"));
    }
    await this.findsItAccessible();
  }
}

export const test = base.extend<{ standIn: StandIn; owner: Owner }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  standIn: async ({}, use) => {
    const standIn = await new StandIn().start();
    await use(standIn);
    standIn.stop();
  },
  baseURL: ({ standIn }, use) => use(standIn.pageAddress),
  owner: ({ user }, use) => use(new Owner(user.page)),
});
