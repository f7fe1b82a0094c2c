// The Analyse screen, and with it the tree of variations that every board has.

import { expect, test } from "./owner.ts";

const BEFORE_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5";

test("a tried move becomes a variation with a verdict, and can be promoted, deleted and kept", async ({
  page,
  user,
}) => {
  await page.goto("#analyse");
  await user.type(`${BEFORE_MATE} g6 4. Qf3`);
  await user.sees("Qf3");
  await user.keys("Tab", "ArrowLeft", "ArrowLeft");
  await user.move("g8f6");
  await user.hears(/Nf6\?\?a variation.*mate in one/);
  await expect(page.locator(".score")).toContainText("#1");
  await expect(page.getByRole("img", { name: /winning chances are (9\d|100)%/ })).toBeVisible();
  await user.findsThatItFits();
  await user.findsItAccessible();
  expect(await user.saves("Save as PGN")).toContain("3. Qh5 g6 (3... Nf6) 4. Qf3");

  await user.keys("ArrowDown");
  await user.sees("pg6");
  await user.keys("ArrowUp");
  await user.press("Promote the variation");
  await user.press("Write a note");
  await page.getByRole("textbox", { name: "Note" }).fill("Never <again>");
  await user.press("Save");
  await user.square("h5").hover();
  await page.mouse.down({ button: "right" });
  await user.square("e5").hover();
  await page.mouse.up({ button: "right" });
  await page.reload();
  await user.hears("Never <again>");
  await user.seesArrow("green", "h5e5");
  await user.press("Delete from here");
  await expect(user.moves).not.toContainText("Nf6");
  await user.press("Undo the deletion");
  const saved = (await user.saves("Save as PGN")).replaceAll("\n", " ");
  expect(saved).toContain("3. Qh5 Nf6 {Never <again>} {[%cal Gh5e5]} (3... g6 4. Qf3)");
});

test("every press of an arrow key is a step, while the engine thinks", async ({ page, user }) => {
  await page.goto("#analyse");
  await user.type("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 4. d4 Nf6 5. Nf3 Bf5 6. Bb5+ c6 7. Bxc6+ Nxc6");
  await expect(page.getByRole("img", { name: "white bishop, +2" })).toBeVisible();
  await expect(page.locator(".line.engine")).toHaveCount(3);
  const queen = await page.evaluate(() => {
    for (let press = 0; press < 10; press++) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
    }
    return document.querySelector(".moved[data-piece=q]")?.ariaLabel;
  });
  expect(queen).toBe("d5, black queen");
  await expect(user.moves.locator("[aria-current]")).toHaveAccessibleName("2... Qxd5");
});

test("one field takes a FEN, PGN or moves, and keeps the text that it cannot", async ({ page, user }) => {
  const field = page.getByRole("textbox", { name: /Moves, FEN/ });
  await page.goto("#analyse");
  await user.type('[White "Ann"]\n\n1. d4 ; Solid\nd5 (1... Nf6) 2. c4 *');
  await user.sees("Pc4", "pd5");
  await user.type("e6 3. Ke3");
  await expect(page.locator(".prompt")).toContainText("Ke3 is not legal");
  await expect(field).toHaveValue("e6 3. Ke3");
  await user.sees("pe7");
  await user.type("4k3/4r3/8/8/8/8/4N3/4K3 w");
  await user.move("e2c3");
  await user.hears("pinned");
  await user.seesArrow("bad", "e7e1");
  await user.press("Bring back the last analysis");
  await expect(user.moves).toContainText(/Solid.*Nf6/);
});

test("the arrows step from the empty field, and the bar is blank where nothing is known", async ({ page, user }) => {
  await page.goto("#analyse");
  await user.type("e4");
  await user.sees("Pe4");
  await expect(page.locator(".bar")).toHaveAccessibleName(/\d%/);
  await user.keys("ArrowLeft");
  await user.sees("Pe2");
  await page.getByRole("switch", { name: "Engine" }).click();
  await expect(page.locator(".bar")).toHaveClass(/blank/);
});

test("the wheel steps over the board, but scrolls a narrow window", async ({ page, user }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("#analyse");
  await user.type("e4 e5");
  await user.sees("pe5");
  await user.square("d4").hover();
  await page.mouse.wheel(0, -100);
  await user.sees("Pe4", "pe7");
  for (let glide = 0; glide < 5; glide++) await page.mouse.wheel(0, 10);
  await user.sees("pe5");

  await page.setViewportSize({ width: 360, height: 640 });
  await user.square("d4").hover();
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.locator(".layout").evaluate((layout) => layout.scrollTop)).toBeGreaterThan(0);
});

test("a link opens its study, which can be kept as a game", async ({ page, user, standIn }) => {
  standIn.studies.set("study001", '[Event "Plans: One"]\n\n1. c4 {The English} e5 *\n\n\n');
  await page.goto("#analyse");
  await user.type("https://lichess.org/study/study001");
  await user.sees("Pc4", "pe5");
  await user.press("Keep and review");
  await expect(page).toHaveURL(/#review\/\w+/);
  await expect(user.moves).toContainText("The English");
});

test("a position is set up piece by piece", async ({ page, user }) => {
  await page.goto("#analyse");
  await user.sees("Ke1");
  await user.press("Set up a position");
  await user.press("Kings only");
  await user.press("white rook");
  await user.square("e4").click();
  await user.press("Done");
  await expect(page.locator(".fault")).toContainText("check");
  await user.findsItAccessible();
  await user.press("white rook");
  await user.move("e4a4");
  await user.press("Done");
  await expect(page.locator(".fen")).toHaveText("4k3/8/8/8/R7/8/8/4K3 w - - 0 1");
  await user.press("Play from here");
  await user.hears("Your move");
  await user.sees("Ra4");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("a line is entered and stepped through, with its verdict and its move in sight", async ({ page, user }) => {
    const lit = user.remark.locator("[aria-current]");
    await page.goto("#analyse");
    await user.type(`${BEFORE_MATE} Nf6`);
    await user.remark.locator(".good .move").first().tap();
    await user.sees("ng8");
    for (let step = 0; step < 4; step++) {
      await user.button("Forward").tap();
      await expect(lit).toBeInViewport({ ratio: 0.99 });
    }
    await user.hears(/Nf6\?\?.*mate in one/);
    await user.button("Back to the game").tap();
    await user.sees("nf6", "Qh5");

    await page.locator(".line.engine .move").first().tap();
    await user.sees("Qf7");
    await expect(lit).toBeInViewport({ ratio: 0.99 });
    await user.hears("Nf6??");
    await user.button("Back").tap();
    await user.button("Back").tap();
    await user.move("g7g6", "tap");
    await user.button("Back").tap();
    await expect(user.remark.locator(".next .move")).toHaveText(["3... Nf6??", "3... g6"]);
    await user.button("Draw arrows").tap();
    await user.square("f7").tap();
    await expect(page.locator(".ring.green")).toHaveAttribute("data-at", "f7");
  });
});
