// From a habit to its cure: the report, and the drill.

import { expect, fixture, MATE_IN_ONE, MISSED_QUEEN, test } from "./owner.ts";
import { siteGame } from "./stand-in.ts";

const MATE_IN_TWO = '[FEN "1r4k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1"]\n\n1. Re8+ Rxe8 2. Rxe8# *\n\n';

test("the user's report leads to each position's game, and to a habit's drill", async ({ page, owner, standIn }) => {
  // All but one come with a review, which saves time.
  const [, knight = "", queen = "", played = ""] = fixture("page-games.pgn").split(/(?=\[Event )/);
  const movesOf = (pgn: string) => pgn.split("\n\n")[1]?.replaceAll("\n", " ") ?? "";
  const games = Array.from({ length: 10 }, (_, index) =>
    index < 6
      ? siteGame(index + 1, "Ann", `Rival${index}`, index > 0 ? movesOf(queen) : MISSED_QUEEN)
      : siteGame(index + 1, `Rival${index}`, "Ann", movesOf(knight), "900+10"),
  );
  standIn.players.set("ann", games);
  await page.clock.setSystemTime("2026-03-15T12:00:00Z");
  await page.goto("#report");
  await owner.follow(page.getByRole("link", { name: "Add your games" }), "Review");
  await owner.dropOnly(played);
  await expect(owner.moves).toContainText("Ke2?");
  await owner.visit("Review");
  await owner.fetch("Ann");
  await page.getByRole("link", { name: "See the report" }).click();
  const title = page.getByRole("heading", { name: /^You:/ });
  await expect(title).toHaveText("You: 11 games");
  await expect(page.getByRole("img", { name: /^Accuracy/ }).locator("circle")).toHaveCount(11);
  await expect(page.getByRole("img", { name: /in times a game/ }).first()).toBeVisible();
  await page.setViewportSize({ width: 360, height: 640 });
  await page.getByText("By phase").click();
  expect((await page.locator(".topic[open] summary .label").first().boundingBox())?.width).toBeGreaterThan(90);
  await owner.findsThePageUsable();

  for (const [label, option, count] of [
    ["Colour", "As Black", 4],
    ["Speed", "Blitz", 6],
    ["Period", "Last 7 days", 4],
  ] as const) {
    await page.getByLabel(label, { exact: true }).selectOption(option);
    await expect(title).toHaveText(`You: ${count} games`);
    await page.getByLabel(label, { exact: true }).selectOption("");
    await expect(title).toHaveText("You: 11 games");
  }
  await page.locator(".example", { hasText: "3. Bc4??" }).first().click();
  await owner.hears("3. Bc4??");
  await owner.sees("Bc4", "qg5");
  await page.goBack();
  await page
    .getByRole("button", { name: /^Drill this/ })
    .first()
    .click();
  await owner.hears(/1 of 2/);
  await expect(page.locator(".square.moved")).toHaveCount(2);
  await owner.seesArrow("bad", /f1c4|h7h6/);
});

test("another player's errors enter the deck only when asked", async ({ page, owner }) => {
  await page.goto("#review");
  await owner.drop(fixture("page-games.pgn"), "4 new games");
  await owner.visit("Report");
  await expect(page.getByText(/Not counted here: \d games under other names/)).toBeVisible();
  await page.getByLabel("Player").selectOption("Ann");
  await expect(page.getByRole("heading", { name: "Ann: 2 games" })).toBeVisible();
  await owner.press("Drill all these errors");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  expect(await owner.storedDeck()).toBe("");
  await owner.press("Drill all these errors");
  await owner.press("Add them");
  await owner.hears("1 of 2");
  await page.goto("#report/Ann");
  await owner.press("I am Ann");
  await expect(page.getByRole("heading", { name: "You: 3 games" })).toBeVisible();
});

test("a drill tells right from wrong, counts, skips, deletes, and sums up", async ({ page, owner }) => {
  await page.goto("#drill");
  const puzzles = fixture("page-puzzles.pgn").replace(/\[Drill .*\n/, "");
  await owner.drop(MATE_IN_TWO + puzzles + MATE_IN_ONE, "4 new puzzles");
  await owner.findsThePageUsable();
  await owner.press("Start the drill");
  await owner.hears("1 of 4");
  await owner.move("e2e8");
  await owner.sees("re8");
  await owner.hears("Find the next move");
  await owner.move("e1e8");
  await expect(page.getByText("1 solved · 0 failed")).toBeVisible();
  await expect(page.locator(".bar")).toHaveAccessibleName(/100%/);
  await owner.press("Next puzzle");

  await owner.hears("2 of 4");
  await owner.hears("The last move was 2... Qg5");
  await owner.move("a2a3");
  await expect(page.getByText("1 solved · 1 failed")).toBeVisible();
  await owner.findsThatItFits();
  await owner.press("Try again");
  await owner.press("Hint");
  await expect(page.locator(".ring.good")).toHaveAttribute("data-at", "f3");
  await owner.move("f3g5");
  await owner.hears(/Right.*hanging queen.*due again/s);
  await expect(owner.remark).not.toContainText("In the game");
  await owner.hears("Refutation of Bc4");
  await owner.findsItAccessible();
  await owner.press("Play on");
  await owner.hears("Your move");
  await expect(page.getByText(/Portcullis \d+/).first()).toBeVisible();
  await owner.sees("Ng5");
  await owner.visit("Drill");
  await owner.press("Next puzzle");

  await owner.hears("3 of 4");
  await owner.press("Skip");
  await owner.hears("4 of 4");
  await owner.press("Delete the puzzle");
  await owner.press("Delete");
  await owner.hears("once more");
  await owner.type("Nxg5");
  await owner.press("Continue");
  await expect(page.locator(".figures li")).toHaveText(["1 solved", "1 failed", "1 skipped", "1 deleted"]);
  await expect(page.getByText("You have 3 puzzles")).toBeVisible();
  await expect(page.getByRole("heading", { name: "1 puzzle due" })).toBeVisible();
});
