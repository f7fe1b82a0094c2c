// The browser keeps everything, once.

import { between, expect, fixture, MATE_IN_ONE, MISSED_KNIGHT, MISSED_QUEEN, test } from "./owner.ts";

const TWO_GAMES = between("Ann", "Bob", MISSED_QUEEN) + between("Bob", "Ann", MISSED_KNIGHT);
/** Its line breaks may be anywhere. */
const flat = (pgn: string) => pgn.replace(/\s+/g, " ");

test("tabs follow each other, and a backup has what the other has added", async ({ page, owner }) => {
  await page.goto("#review");
  await owner.hasGames(0);
  const other = await owner.openTab();
  await other.hurry();
  await other.drop(TWO_GAMES, "2 new games");
  await expect(owner.games.filter({ hasText: "quick review" })).toHaveCount(2);
  expect((await owner.saves("Save a backup")).match(/\[%portcullis /g)).toHaveLength(2);
});

test("a backup of over 5 MB loads, with its progress shown", async ({ page, owner }) => {
  const note = `{${"A long note. ".repeat(500)}}`;
  const game = (round: number) =>
    `[Round "${round}"]\n[PortcullisId "id${round}"]\n\n1. ${"abcdefgh"[round % 8]}3 ${note} *\n\n`;
  const games = Array.from({ length: 836 }, (_, round) =>
    game(round).replace("3 {", `3 ${"abcdefgh"[(round >> 3) % 8]}6 {`),
  );
  await page.goto("#review");
  await owner.choose("Load a backup", `%portcullis-backup {"format":1,"games":836}\n\n${games.join("")}`);
  await expect(page.getByText("Loading file.pgn")).toBeVisible();
  await owner.hasGames(836);
  const backup = await owner.saves("Save a backup");
  expect(backup.length).toBeGreaterThan(5 << 20);
  await owner.clearSiteData();
  await owner.hasGames(0);
  await owner.choose("Load a backup", backup);
  await owner.hasGames(836);
  expect(await owner.saves("Save a backup")).toContain('"games":836');
});

test("after the site's data is cleared, a backup restores the same state", async ({ page, owner }) => {
  await page.goto("#drill");
  await owner.drop(fixture("page-puzzles.pgn").replace("3... Qxg5 {", "3... Qxg5 {My own note. "), "2 new puzzles");
  await owner.playWithAFriend();
  await owner.move("d2d4");
  await owner.visit("Review");
  await owner.hurry();
  await owner.drop(fixture("page-games.pgn"), "4 new games");
  await owner.hasGames(5);
  const state = () => Promise.all([owner.shelf("games"), owner.storedDeck()]);
  const [before, backup] = [await state(), await owner.saves("Save a backup")];

  await owner.clearSiteData();
  await owner.hasGames(0);
  await owner.drop(backup, /5 new games.*2 new puzzles.*settings are restored/);
  await owner.hasGames(5);
  expect(await state()).toEqual(before);
  await page.reload();
  await owner.games.filter({ hasText: "Player – Player" }).getByRole("link", { name: "Play on" }).click();
  await owner.move("d7d5");
  await expect.poll(async () => (await owner.storedGames()).join("")).toContain("1. d4 d5");
  await owner.press("New game");
  await expect(page.getByLabel("You play")).toHaveValue("Both");
  await owner.press("Cancel");
  await owner.visit("Review");
  await owner.drop(backup, "0 new games, and 5 kept already");
  await owner.hasGames(5);
});

test("an opening of the database that fails is tried again", async ({ page, owner }) => {
  await page.goto("#review");
  await owner.drop(fixture("page-games.pgn"), "4 new games");
  await page.addInitScript(`const open = IDBFactory.prototype.open;
    IDBFactory.prototype.open = () => {
      IDBFactory.prototype.open = open;
      throw new DOMException("", "AbortError");
    }`);
  await page.reload();
  await owner.hasGames(4);
});

test("a merge keeps the deeper review, the later progress and all notes", async ({ page, owner }) => {
  await page.goto("#review");
  const [games, puzzles] = [fixture("page-games.pgn"), fixture("page-puzzles.pgn")];
  const quicker = games
    .replace("[%portcullis 180000,", "[%portcullis 22500,")
    .replace("1. e4 {[%eval 0.18]}", "$& {Here.}");
  const later = puzzles.replace(/due=\S+ last=\S+(.*)tries=1/, "due=2099-01-09 last=2099-01-02$1tries=2");
  await owner.drop(quicker + later, "4 new games");
  await owner.drop(games + puzzles.replace("3. Nxg5 {", "3. Nxg5 {There. "), "1 brought up to date");
  await owner.drop(quicker, "0 new games, and 4 kept already");
  await owner.hasGames(4);
  expect(flat((await owner.storedGames()).join(""))).toMatch(/Here\..*\[%portcullis 180000,/);
  expect(flat(await owner.storedDeck())).toMatch(/due=2099-01-09.*There\./);
});

test("a game is stored once, however it comes again", async ({ page, owner }) => {
  await page.goto("#review");
  await owner.hurry();
  await page.getByRole("textbox", { name: "PGN" }).fill(between("Ann", "Bob", MISSED_QUEEN));
  await owner.button("Review").dblclick();
  await expect(owner.moves).toContainText("Bc4??");
  await owner.visit("Review");
  await owner.hasGames(1);
  const other = await owner.openTab();
  await other.hurry();
  const file = TWO_GAMES.replace("Ann", "ANN") + between("Cy", "Di", "1. c4 *");
  await Promise.all([owner.drop(file, "kept already"), other.drop(file, "kept already")]);
  await owner.hasGames(3);

  await owner.visit("Play");
  await owner.press("New game");
  await page.getByLabel("You play").selectOption("Black");
  await owner.button("Start").dblclick();
  await owner.hears("Portcullis plays 1.");
  await other.hasGames(4);
});

test("a puzzle's failure is stored at once", async ({ page, owner }) => {
  await page.goto("#drill");
  await owner.drop(MATE_IN_ONE, "1 new puzzle");
  await owner.press("Start the drill");
  await owner.move("a1a2");
  await expect(owner.button("Try again")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Done for today" })).toBeVisible();
  expect(await owner.storedDeck()).toContain("tries=1 lapses=1");
});

test("each screen knows the other's files", async ({ page, owner }) => {
  await page.goto("#drill");
  await owner.drop(fixture("page-games.pgn"), "4 new games");
  await owner.follow(page.getByRole("link", { name: "Go to the games" }), "Review");
  await owner.drop(fixture("page-puzzles.pgn"), "2 new puzzles");
  await owner.drop("Dear diary", "file.pgn: there is no game or puzzle in it");
  await owner.hasGames(4);
});

test("the third release's database opens whole, and its files add nothing to it", async ({ page, owner }) => {
  await page.goto("icon.svg");
  await page.evaluate(async (text) => {
    const { name, version, stores } = JSON.parse(text);
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [shelf, values] of Object.entries(stores)) {
        const store = request.result.createObjectStore(shelf);
        for (const [key, value] of Object.entries(values as object)) store.put(value, key);
      }
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
    request.result.close();
  }, fixture("page-database.json"));
  await page.goto("");
  await owner.sees("Pd4", "pg6", "Pc4");
  await expect(page.locator(".clock.running")).toHaveText(/^(29|30):/);
  await owner.press("New game");
  await expect(page.getByLabel("You play")).toHaveValue("Black");
  await owner.press("Cancel");
  await owner.visit("Review");
  await expect(owner.games).toHaveText([
    /Portcullis 1400.*Play on/,
    /Lost.*Portcullis 800.*71%/,
    /Bob – Ann.*46% · 50%.*quick/,
    /Ann – Bob.*49% · 37%.*quick/,
  ]);
  expect(await owner.storedDeck()).toBe(fixture("page-puzzles.pgn"));
  expect(await owner.storedGames()).toContain(fixture("page-game.pgn"));
  await owner.drop(
    fixture("page-games.pgn") + fixture("page-puzzles.pgn"),
    /0 new games, and 4 kept.*0 new puzzles, and 2 kept/,
  );
  await owner.games.last().getByRole("link").click();
  await expect(owner.moves).toContainText(/Bc4\?\?.*I never saw the queen/s);
  await owner.visit("Drill");
  await owner.seesArrow("bad", /f1c4|h7h6/);
});

for (const isGranted of [true, false]) {
  test(`persistence is asked for at the first thing stored, and is ${isGranted ? "granted" : "refused"}`, async ({
    page,
    owner,
  }) => {
    await page.addInitScript(
      `navigator.storage.persist = async () => (document.body.dataset.asked = "yes", ${isGranted})`,
    );
    await page.goto("#review");
    await owner.hasGames(0);
    await expect(page.locator("[data-asked]")).toHaveCount(0);
    const games = Array.from({ length: 100 }, (_, round) => `[Round "${round}"]\n\n*\n\n`);
    await owner.drop(games.slice(0, 2).join(""), "2 new games");
    await expect(page.locator("[data-asked]")).toHaveCount(1);
    await expect(page.locator(".keeping")).toContainText(isGranted ? "keeps your games" : "has not promised");
    await expect(page.locator(".notices")).toBeEmpty();
    await owner.drop(games.join(""), "98 new games");
    await expect(page.locator(".notices").getByRole("button", { name: "Save a backup" })).toHaveCount(
      isGranted ? 0 : 1,
    );
  });
}

for (const [fault, sabotage] of Object.entries({
  full: "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
  refused: "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
})) {
  test(`storage that is ${fault} is told of, and a backup has the game`, async ({ page, owner }) => {
    await page.addInitScript(sabotage);
    await page.goto("");
    await owner.move("d2d4");
    await expect(page.locator(".notices")).toContainText("storage is full or refused");
    expect(await owner.saves("Save a backup")).toContain("1. d4");
  });
}
