// One game on the Review screen.

import { expect, SCHOLARS_MATE, test } from "./user.ts";

test("an exercise judges any move, and a quick review can be deepened", async ({ page, user }) => {
  await page.goto("");
  await user.paste(`[White "<img src=x>"]\n\n${SCHOLARS_MATE}`);
  await user.hears("White won by checkmate.");
  await user.press("Learn from the errors");
  await expect(page.locator(".lines")).toBeHidden();
  await user.move("a7a6");
  await user.hears(/Not a6.*mate in one/);
  await user.seesArrow("bad", "h5f7");
  await user.press("Leave");
  await page.reload();
  await user.hears("3... Nf6??");
  await expect(page.locator(".score")).toContainText("#1");
  await expect(page.locator(".plate").last()).toContainText("<img src=x>");
  await user.findsThatItFits();
  await user.findsItAccessible();
  await user.press("Deepen");
  await expect(page.locator(".review-state")).toBeHidden();
  await user.hears("3... Nf6??");
  await user.press("Next error");
  await user.hears("There is no later error.");
});

test("a variation is stored with the game, whose moves, notes and review stay", async ({ page, user }) => {
  await page.goto("");
  await user.paste(SCHOLARS_MATE.replace("Bc4", "Bc4 {My plan}"));
  await user.press("3... Nf6??");
  await expect(user.button("Delete from here")).toBeDisabled();
  await user.keys("ArrowLeft");
  await user.move("d7d6");
  await user.hears(/d6\?\?a variation.*mate in one/);
  await page.reload();
  await user.sees("pd6");
  await user.press("Back to the game");
  await user.hears(/3\.\.\. Nf6\?\?.*mate in one/);
  expect((await user.saves("Save as PGN")).replaceAll("\n", " ")).toMatch(
    /My plan.*%eval #1.*\(3\.\.\. d6\).*4\. Qxf7#.*1-0/,
  );
});
