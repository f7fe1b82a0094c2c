// Makes the manual's pictures of the page: `scripts/web pictures`.

import { OPERA_GAME } from "../tests/opera.ts";
import { expect, test } from "../tests/owner.ts";

const picture = (name: string) => ({ path: `../docs/pictures/${name}.png`, animations: "disabled" }) as const;

test("play", async ({ page, owner }) => {
  await page.goto("");
  await owner.begin({ opening: "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5", clock: "10+5", coach: true });
  await owner.move("e5f7");
  await owner.hears("Take it back?");
  await page.mouse.move(0, 0);
  await page.screenshot(picture("play"));
});

test("review", async ({ page, owner }) => {
  await page.goto("");
  await owner.paste(OPERA_GAME);
  await owner.press("Deepen");
  await expect(page.locator(".review-state")).toBeHidden();
  await owner.moves.getByRole("button", { name: /^9\.\.\. b5/ }).click();
  await expect(page.locator(".score")).toContainText(/depth (1[4-9]|2\d)/);
  await page.screenshot(picture("review"));
});
