import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, SCHOLARS_MATE, test, User } from "./user.ts";

const BEFORE_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5";

/** The seconds on the clock that is running. */
async function seconds(page: Page): Promise<number> {
  const [minutes = 0, seconds = 0] = ((await page.locator(".clock.running").textContent()) ?? "")
    .split(":")
    .map(Number);
  return 60 * minutes + seconds;
}

async function listsGames(page: Page, count: number): Promise<void> {
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await expect(page.locator(".games li")).toHaveCount(count);
}

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("a coached game is played to its end by taps, and its question outlasts a hint and a reload", async ({
    page,
    user,
  }) => {
    await page.goto("");
    await user.begin({ side: "Both", opening: BEFORE_MATE, clock: "40/90+30", coach: true });
    await user.button("Threats").tap();
    await user.seesArrow("bad", "h5f7");
    await user.move("g8f6", "tap");
    await user.hears(/Take it back\?.*blunder/);
    await user.seesArrow("bad", "h5f7");
    await expect(page.locator(".arrow.good")).toHaveCount(0);
    await user.button("Hint").tap();
    await user.hears(/Take it back\?.*threat.*blunder/);
    await user.button("Game menu").tap();
    await expect(user.button("Resign")).toBeInViewport();
    await page.reload();
    await user.hears(/Take it back\?.*blunder/);
    await user.findsThatItFits();
    await user.button("Take it back").tap();
    await user.move("a7a6", "tap");
    await user.button("Play on").tap();
    await user.move("h5f7", "tap");
    await user.hears("White wins by checkmate");
    await user.findsThatItFits();
  });
});

test("a coached game is played to its end by keys alone", async ({ page, user }) => {
  await page.goto("");
  await user.tabTo(user.button("New game"));
  await user.keys("Enter");
  await user.tabTo(page.getByLabel("You play"));
  await user.findsItAccessible();
  await user.keys("End");
  await user.tabTo(user.button("Start"));
  await user.keys("Enter");
  await user.hears("White to move");
  for (const move of ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6"]) await user.moveByKeys(move);
  await expect(user.button("Take it back")).toBeFocused();
  await user.findsItAccessible();
  await user.keys("Tab", "Enter");
  await user.moveByKeys("h5f7");
  await user.hears("White wins by checkmate");
});

test("hints lead to a win, which is heard, and Undo then plays on in a copy", async ({ page, user }) => {
  await page.addInitScript(
    "self.tones = 0; OscillatorNode.prototype.start = () => self.tones++; OscillatorNode.prototype.stop = () => {}",
  );
  await page.goto("");
  await user.begin({ fen: "7k/8/8/8/8/8/R7/1R4K1 w" });
  for (const end of ["Portcullis plays", "You won"]) {
    await user.press("Hint");
    await user.press("Hint");
    await expect(page.locator(".ring.good")).toBeVisible();
    await user.press("Hint");
    await user.move((await page.locator(".arrow.good").getAttribute("data-at")) ?? "");
    await user.hears(end);
  }
  expect(await page.evaluate("tones")).toBeGreaterThan(3);
  await user.press("Sound");
  await user.press("Undo");
  await user.hears("goes on in a copy");
  await listsGames(page, 2);
  await expect(page.locator(".games")).toContainText(/won/i);
  await page.goBack();
  await page.reload();
  await expect(user.button("Sound")).toHaveAttribute("aria-pressed", "false");
  await user.hears("Your move");
  await user.keys("ArrowLeft", "ArrowRight");
  expect(await page.evaluate("tones")).toBe(0);
});

test("what the coach says is drawn, and the typed commands work", async ({ page, user }) => {
  await page.goto("");
  await user.begin({ side: "Both", opening: "1. e4 d6 2. d4 Nc6 3. Bb5" });
  await user.move("c6d4");
  await user.hears("pinned");
  await user.seesArrow("bad", "b5e8");
  await user.type("why Bh3");
  await user.hears(/Bh3\?/);
  await user.sees("bh3");
  await user.press("Back to the game");
  await user.type("moves knight");
  await user.hears("Nf6 Nh6");
  await user.type("pawn to a6");
  await user.type("Bxc6");
  await user.hears("Black is in check");
  await user.seesArrow("bad", "c6e8");
  await user.type("why black");
  await user.seesArrow("note", "a7a6");
  await user.type("fen");
  await user.hears("r1bqkbnr/1pp1pppp/p1Bp4/8/3PP3/8/PPP2PPP/RNBQK1NR b KQkq - 0 4");
  await user.type("flip");
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "h1");
});

test("a game from a repertoire is saved, retried, reviewed and followed by another, by typing", async ({
  page,
  user,
}) => {
  await page.goto("");
  await user.setUp({ side: "Black" });
  await page.getByLabel("Opens like").selectOption("repertoire");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.press("Choose PGN files")]);
  await chooser.setFiles({ name: "mate.pgn", mimeType: "text/plain", buffer: Buffer.from(SCHOLARS_MATE) });
  await expect(page.getByRole("dialog")).toContainText("mate.pgn");
  await user.press("Start");
  for (const [played, reply] of Object.entries({ "1. e4": "e5", "2. Bc4": "Nc6", "3. Qh5": "Nf6" })) {
    await user.hears(`Portcullis plays ${played}`);
    await user.type(reply);
  }
  await user.hears(/You lost.*Your rating is now/s);
  await user.type("help");
  await user.hears("After it: moments, retry, review, new.");
  await user.type("pgn");
  await user.hears(/\[Result "1-0"\].*Qxf7#/s);
  const [download] = await Promise.all([page.waitForEvent("download"), user.type("save lost.pgn")]);
  expect(download.suggestedFilename()).toBe("lost.pgn");
  expect(readFileSync(await download.path(), "utf8")).toContain("Qxf7#");
  await user.type("review");
  await expect(page).toHaveURL(/#review\/./);
  await expect(user.moves).toContainText("Nf6??");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await user.hears("You lost");
  await user.type("retry");
  await user.hears("Find a better move for Black");
  await user.type("new");
  await expect(user.moves).not.toContainText("Qxf7#");
  await user.hears("Your move");
});

test("a move tried earlier in the game is a variation, and the game goes on", async ({ page, user }) => {
  await page.goto("");
  await user.begin({ side: "Both", opening: `${BEFORE_MATE} g6` });
  await user.press("Back");
  await user.move("g8f6");
  await user.hears(/Nf6\?\?a variation.*mate in one/);
  await expect(page.locator(".lines")).toBeHidden();
  await user.press("Back to the game");
  await user.move("h5f3");
  await user.hears("Black to move");
  await page.reload();
  await expect(user.moves).toContainText(/g6.*3\.\.\. Nf6.*Qf3/);
});

test("a premove is played, and resigning asks first and works in the engine's turn", async ({ page, user }) => {
  await page.clock.install();
  await page.goto("");
  await user.begin({ clock: "30+0", pace: true });
  await user.hears("Your move");
  await page.clock.pauseAt(Date.now() + 60_000);
  await user.move("e2e3");
  // With time stopped no frame comes, so a key lets the page go on from drawing the move.
  await user.keys("Shift");
  await user.hears("Portcullis is thinking");
  await user.move("g1e2");
  await expect(page.locator(".premove")).toHaveCount(2);
  await expect(async () => {
    await page.clock.runFor(2000);
    await expect(user.moves).toContainText("Ne2", { timeout: 200 });
  }).toPass();
  await user.press("Resign");
  await user.press("Cancel");
  await user.hears("Portcullis is thinking");
  await user.press("Resign");
  await user.press("Resign");
  await user.hears(/You lost.*White resigns.*Your rating is now \d+ ± \d+, from 1 game/);
  await user.press("Play again");
  await expect(page.getByRole("dialog")).toContainText("from 1 game");
});

test("a clock carries on through a reload, and stops while its game is out of sight", async ({ page, user }) => {
  await page.goto("");
  await user.begin({ side: "Black", clock: "30+0" });
  await user.hears("Portcullis plays 1.");
  await expect.poll(() => seconds(page)).toBeLessThan(30 * 60 - 3);
  const before = await seconds(page);
  await page.reload();
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "h1");
  expect(await seconds(page)).toBeLessThanOrEqual(before);

  const hide = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await hide(true);
  await expect(page.locator(".clock.running")).toHaveCount(0);
  await hide(false);
  await user.begin({ clock: "0.1+0" });
  await user.hears("Your move");
  await expect(page.locator(".clock")).toHaveText(["0:06.0", "0:06.0"]);
  await expect(page.locator(".clock.running")).toHaveCount(0);
  await user.move("e2e4");
  await user.hears("Portcullis plays 1...");
  await expect(page.locator(".clock.short.running")).toBeVisible();
  await page.getByRole("link", { name: "Drill" }).click();
  await page.waitForTimeout(6500);
  await page.goBack();
  await expect(page.locator(".clock.running")).toBeVisible();
  await user.hears("wins on time");
});

test("the form names a fault, and a double click on Start makes one game", async ({ page, user }) => {
  await page.goto("");
  await user.setUp({ side: "Both", fen: "8/8/8/8/8/8/8/K7 w" });
  await user.press("Start");
  await expect(page.locator("dialog .fault")).toContainText("king");
  await page.getByLabel("FEN").fill("");
  await page.getByLabel("Opening").fill("Najdorf");
  await user.button("Start").dblclick();
  await user.sees("pa6", "Nd4");
  await listsGames(page, 1);
  await page.locator(".games").getByRole("link", { name: "Play on" }).click();
  await user.move("f1e2");
  await user.hears("Black to move");
  await listsGames(page, 1);
});

test("the opponent opens like a player, and does so after a reload", async ({ page, user }) => {
  const game =
    '[White "Ann"]\n[Black "Bob"]\n\n1. a4 e5 2. Ra3 d5 3. Rh3 *\n\n[White "Cy"]\n[Black "Ann"]\n\n1. h4 h5 *';
  await page.goto("");
  await user.setUp({ side: "Black" });
  await page.getByLabel("Opens like").selectOption("player");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.press("Choose PGN files")]);
  await chooser.setFiles({ name: "club.pgn", mimeType: "text/plain", buffer: Buffer.from(game) });
  await expect(page.locator("#players option")).toHaveCount(3);
  await page.getByLabel("Player", { exact: true }).fill("Ann");
  await user.press("Start");
  await user.hears("Portcullis plays 1. a4");
  await page.reload();
  await user.move("e7e5");
  await user.hears("Portcullis plays 2. Ra3");
});

test.describe("without the service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("the board takes a move before the engine has arrived", async ({ page, context, user }) => {
    let arrive = () => {};
    const arrival = new Promise<void>((resolve) => {
      arrive = resolve;
    });
    await context.route("**/*.wasm", (route) => arrival.then(() => route.continue()));
    await page.goto("");
    await user.move("e2e4");
    await user.sees("Pe4");
    arrive();
    await user.hears("Portcullis plays 1...");
  });
});

test("two tabs that play on in one game keep both", async ({ page, context, user }) => {
  await page.goto("");
  await user.begin({ side: "Both" });
  await user.move("e2e4");
  await user.hears("Black to move");
  const other = new User(await context.newPage());
  await other.page.goto("");
  await other.move("e7e5");
  await other.hears("White to move");
  await user.move("c7c5");
  await expect(page.getByRole("alert")).toContainText("Both games are kept");
  await listsGames(page, 2);
});

test("a stalemate that is taken back leaves one game, and a mate that the coach has checked is rated", async ({
  page,
  user,
}) => {
  await page.goto("");
  await user.begin({ fen: "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", coach: true });
  await user.move("g1g6");
  await user.press("Take it back");
  await user.hears("Your move");
  await user.move("g1g7");
  await user.hears("You won");
  await listsGames(page, 1);

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await user.setUp({ coach: true });
  await page.getByLabel("Opens like").selectOption("repertoire");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.press("Choose PGN files")]);
  await chooser.setFiles({ name: "mate.pgn", mimeType: "text/plain", buffer: Buffer.from(SCHOLARS_MATE) });
  await expect(page.getByRole("dialog")).toContainText("mate.pgn");
  await user.press("Start");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  for (const [played, reply] of Object.entries({ e4: "1... e5", Bc4: "2... Nc6", Qh5: "3... Nf6" })) {
    await user.type(played);
    await user.hears(`Portcullis plays ${reply}`);
  }
  await user.type("Qxf7");
  await user.hears(/You won.*Your rating is now/s);
});
