// Games by name or by link, and the list of games.

import { between, expect, fixture, MISSED_KNIGHT, MISSED_QUEEN, test } from "./owner.ts";
import { siteGame } from "./stand-in.ts";

/** Ann's games against Rival1, Rival2 and so on. They are over at once, so their reviews are too. */
const gamesOfAnn = (count: number) =>
  Array.from({ length: count }, (_, index) => siteGame(index + 1, "Ann", `Rival${index + 1}`, "1. e4 1-0"));

for (const site of ["Lichess", "Chess.com"]) {
  test(`the latest games on ${site} arrive and are reviewed, and later only the new ones`, async ({
    page,
    owner,
    standIn,
  }) => {
    const games = gamesOfAnn(35);
    const variant = { ...siteGame(34, "Ann", "Variant", "1. e4 1-0"), rules: "crazyhouse" };
    standIn.players.set("ann", [...games.slice(0, 33), variant]);
    await page.goto("#review");
    await owner.hasGames(0);
    expect(standIn.requests).toEqual([]);
    await owner.fetch("Ann", site);
    await expect(owner.status).toContainText("20 new games");
    await owner.hasGames(20);
    await expect(owner.games.first()).toHaveText(/Won.*Rival33 1520.*Apr 2, 2026.*blitz.*\d+%.*quick review/);

    standIn.players.set("ann", games);
    await page.reload();
    const asked = standIn.requests.length;
    await owner.press(`New games of Ann on ${site}`);
    await expect(owner.status).toContainText("2 new games.");
    expect(standIn.requests.slice(asked).map(({ url }) => url)).toEqual(
      site === "Lichess"
        ? [expect.stringContaining("since=")]
        : ["/pub/player/ann/games/archives", "/pub/player/ann/games/2026/04"],
    );
    await owner.press(`New games of Ann on ${site}`);
    await expect(owner.status).toContainText("Ann has no new games");
    await owner.press(`Older games of Ann on ${site}`);
    await expect(owner.status).toContainText("13 new games.");
    await owner.hasGames(35);
    for (const { method, headers } of standIn.requests) {
      expect([method, headers.cookie, headers.referer]).toEqual(["GET", undefined, undefined]);
    }
  });
}

test("each failure of a site has its message, and keeps what has arrived", async ({
  page,
  context,
  owner,
  standIn,
}) => {
  const games = gamesOfAnn(8);
  standIn.players.set("ann", games.slice(0, 5));
  await page.goto("#review");
  for (const site of ["Chess.com", "Lichess"]) {
    await owner.fetch("Nobody", site);
    await expect(owner.status).toHaveText(`${site} has no player called “Nobody”.`);
  }
  await expect(page.getByLabel("Username or link")).toHaveValue("Nobody");
  await owner.fetch("Doe, John");
  await expect(owner.status).toContainText("only letters, digits");

  standIn.cutAfter = 2;
  await owner.fetch("Ann");
  await expect(owner.status).toContainText(/2 new games.*connection to Lichess was cut.*are kept/);
  standIn.players.set("ann", games);
  await owner.fetch("Ann");
  await expect(owner.status).toContainText(/2 new games.*was cut/);
  standIn.cutAfter = Infinity;
  await owner.fetch("Ann");
  await expect(owner.status).toContainText("1 new game, and 2 kept already");
  await owner.press("Older games of Ann on Lichess");
  await owner.hasGames(8);

  await context.setOffline(true);
  await owner.fetch("Ann");
  await expect(owner.status).toHaveText("You are offline, so Lichess cannot be reached.");
  await context.setOffline(false);
  standIn.status = 429;
  const asked = standIn.requests.length;
  for (const name of ["Ann", "Bob"]) {
    await owner.fetch(name);
    await expect(owner.status).toContainText("wait a minute");
  }
  expect(standIn.requests).toHaveLength(asked + 1);
  await owner.hasGames(8);
});

test("a link brings a Lichess game or study, and Lichess's marks are the only ones", async ({
  page,
  owner,
  standIn,
}) => {
  const scores = [0.2, 0.2, 0.2, 0.9, 0.8, 0.8, 0.7, 0.7].map((score) => `{ [%eval ${score}] }`);
  const moves = ["1. e4", "e5", "2. Nf3", "Qg5?! { Inaccuracy. Nc6 was best. }", "3. Bc4", "Qg6", "4. d3", "d6"];
  const game = siteGame(1, "Ann", "Bob", `${moves.map((move, ply) => `${move} ${scores[ply]}`).join(" ")} 0-1`);
  standIn.players.set("ann", [{ ...game, pgn: `[Annotator "lichess.org"]\n${game.pgn}` }]);
  standIn.studies.set("study001", '[Event "Plans: One"]\n\n1. c4 *\n\n\n[Event "Plans: Two"]\n\n1. g3 *\n\n\n');
  await page.goto("#review");
  await owner.hurry();
  await owner.fetch("https://lichess.org/game0001abcd/black#4");
  await expect(owner.moves).toContainText("Qg5?!");
  await expect.poll(async () => (await owner.storedGames()).join()).toContain("[%portcullis");
  await expect(owner.moves).not.toContainText("??");
  await owner.visit("Review");
  await owner.fetch("lichess.org/study/study001/chapter1");
  await expect(owner.games).toContainText(["Plans: Two", "Plans: One", "Ann"]);
  await owner.fetch("https://lichess.org/game0002");
  await expect(owner.status).toHaveText("Lichess has no game at that link.");
  await owner.fetch("https://www.chess.com/game/live/1234");
  await expect(owner.status).toContainText("fetch the player's games by name");
  expect(standIn.requests).toHaveLength(3);
});

test("the list is searched, deepens a quick review, and deletes several games", async ({ page, owner, standIn }) => {
  standIn.players.set("ann", [siteGame(1, "Ann", "Müller", "1. e4 e5 0-1")]);
  await page.goto("#review");
  await owner.fetch("Ann");
  await expect(owner.status).toContainText("1 new game");
  await owner.hurry();
  await owner.drop(fixture("page-games.pgn") + between("<img src=x>", "Bob", "1. h4 *"), "5 new games");
  await owner.hasGames(6);
  await expect(owner.games.filter({ hasText: "<img src=x> – Bob" })).toHaveCount(1);
  await page.getByLabel("Search").fill("muller lost");
  await expect(owner.games).toHaveText([/Lost.*Müller 1520.*quick review/]);
  await owner.press("Deepen 1 game");
  await expect(owner.games).toHaveText([/% accuratefull review/]);

  await page.getByLabel("Search").fill("");
  await owner.games.first().getByRole("checkbox").check();
  await owner.findsThePageUsable();
  await page.getByLabel("Search").fill("club");
  await page.getByLabel("Choose all").check();
  expect((await owner.saves("Save as PGN")).match(/Club night/g)).toHaveLength(2);
  await owner.press("Delete 2 games");
  await owner.press("Delete");
  await expect(page.getByRole("heading", { name: "0 of 4 games" })).toBeVisible();
  await page.reload();
  await owner.hasGames(4);
});

test("a file tells of its damage, and its review can be cancelled", async ({ page, owner }) => {
  await page.goto("#review");
  const games = [..."abcdefgh"].map((name) => between(name, "Bob", name < "e" ? MISSED_QUEEN : MISSED_KNIGHT));
  await owner.drop(
    ["1. e4 e5 2. Ke5 Nc6 3. Nf3 *\n\n", ...games].join(""),
    /9 new games.*club\.pgn: line 1/,
    "club.pgn",
  );
  await owner.press("Cancel");
  await owner.hasGames(9);
  await expect(owner.button(/^Review \d games$/)).toBeVisible();
});

test("reviews use the spare cores", async ({ page, owner }) => {
  await page.addInitScript("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 })");
  await page.addInitScript(`const post = Worker.prototype.postMessage;
    window.reviewers = new Set();
    Worker.prototype.postMessage = function (message) {
      if (message.name === "beginReview") reviewers.add(this);
      post.call(this, message);
    }`);
  await page.goto("#review");
  await owner.hurry();
  await owner.drop(
    gamesOfAnn(6)
      .map(({ pgn }) => `${pgn}\n`)
      .join(""),
    "6 new games",
  );
  await expect(owner.games.filter({ hasText: "quick review" })).toHaveCount(6);
  expect(await page.evaluate("reviewers.size")).toBe(3);
});

test("reviews carry on after a reload, and a backup has an analysis with variations", async ({ page, owner }) => {
  await page.goto("#analyse");
  await owner.type("1. d4 (1. c4 {My idea}) d5 *");
  await owner.sees("pd5");
  await owner.press("Flip");
  await page.reload();
  await owner.sees("pd5");
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "h1");
  await owner.visit("Review");
  await owner.hurry();
  const games = gamesOfAnn(6).map(({ pgn }) => `${pgn}\n`);
  await owner.drop(games.join(""), "6 new games");
  await page.reload();
  await expect(owner.games.filter({ hasText: "quick review" })).toHaveCount(6);
  expect(await owner.saves("Save a backup")).toContain("My idea");
});
