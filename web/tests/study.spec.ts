// The Analyse and Review screens.

import { expect, SCHOLARS_MATE, test } from "./user.ts";

test("any position gets a score, three lines, and a verdict on a move", async ({ page, user }) => {
  await page.goto("#analyse");
  await user.type("r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3");
  await user.sees("Qh5");
  await expect(page.locator(".line.engine")).toHaveCount(3);
  await user.move("g8f6");
  await user.hears(/Nf6\?\?.*mate in one/);
  await expect(page.locator(".score")).toContainText("#1");
  await page.reload();
  await user.sees("nf6");
  await user.hears("mate in one");
  await user.findsThatItFits();
  await user.findsItAccessible();
  await user.type("Ke3");
  await user.hears("Ke3 is not legal");
});

test("a pasted game is reviewed, its exercise judges any move, and it is kept", async ({ page, user }) => {
  await page.goto("");
  await user.paste(`[White "<img src=x>"]\n\n${SCHOLARS_MATE}`);
  await user.press("Retry");
  await user.move("a7a6");
  await user.hears(/Not a6.*mate in one/);
  await user.seesArrow("bad", "h5f7");
  await user.press("Back to the game");
  await page.reload();
  await user.hears("3... Nf6??");
  await user.findsThatItFits();
  await user.findsItAccessible();
  expect(await user.saves("Save as PGN")).toContain("[%eval");
  await user.press("Try other moves");
  await expect(page.locator(".score")).toContainText("#1");
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.getByRole("link", { name: "<img src=x> – Black" })).toBeVisible();
  await user.findsItAccessible();
});

test("a dropped file tells of its damage, and its review can be cancelled", async ({ page, user }) => {
  await page.goto("#review");
  const games = [..."abcdefgh"].map((file) => `[Round "${file}"]\n\n1. ${file}3 e5 2. Nc3 d5 3. Rb1 Nf6 4. Ra1 c5 *\n`);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "club.pgn"));
      return transfer;
    },
    ["1. e4 e5 2. Ke5 Nc6 3. Nf3 *\n", ...games].join("\n"),
  );
  await page.locator(".page").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("status")).toContainText(/9 new games.*club\.pgn: line 1/);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await user.press("Cancel");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(user.button(/^Review \d games$/)).toBeVisible();
});

test("after one visit it works offline", async ({ page, context, user }) => {
  await page.goto("");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await page.reload();
  await user.paste(SCHOLARS_MATE);
  await expect(user.button("3... Nf6??")).toBeVisible();
});

test("a mistake goes from the report to the drill, whose progress is kept", async ({ page, user }) => {
  await page.goto("");
  const game = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Nf3 Qg5 3. Bc4 Qg6 4. d3 d6 0-1';
  await user.paste(game);
  await expect(user.button("3. Bc4??")).toBeVisible();
  await page.getByRole("link", { name: "Report" }).click();
  await page.getByRole("textbox", { name: "name" }).fill("Ann");
  await user.keys("Enter");
  await expect(page.frameLocator("iframe").getByRole("heading", { level: 1 })).toHaveText("Ann: 1 game");
  await user.findsItAccessible();
  await user.press("Make puzzles");
  await page.getByRole("link", { name: "Go to the drill" }).click();
  await user.seesArrow("bad", "f1c4");
  await user.move("a2a3");
  await user.hears(/^No/);
  await user.findsThatItFits();
  await user.press("Try again");
  await user.press("Hint");
  await expect(page.locator(".ring.good")).toHaveAttribute("data-at", "f3");
  await user.move("f3g5");
  await user.hears(/Right.*hanging queen.*due again/s);
  await user.findsItAccessible();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Done for today" })).toBeVisible();
  const saved = await user.saves("Save as PGN");
  expect(saved).toContain("[Drill ");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.press("Load a PGN")]);
  const buffer = Buffer.from(`${saved}[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ra8# *`);
  await chooser.setFiles({ name: "more.pgn", mimeType: "text/plain", buffer });
  await expect(page.getByRole("status")).toContainText("1 new puzzle, and 1 that keep");
  await user.sees("Ra1");
});
