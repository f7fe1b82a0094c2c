// The page of `annotate --html`, and with it the parts that the app shares.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, SIZES, test } from "./user.ts";

const PAGE = resolve("../target/web-tests/review.html");
const MARKUP = "</script><!--<img src=x onerror=alert(1)> &amp;";
const GAMES = `
[White "${MARKUP.slice(0, 20)}"]
[Black "{data}"]

1. e4 {${MARKUP} [%clk 0:05:00]} e5 ({Sharper is} 1... c5 $14 2. Nf3 (2. c3) d6) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[Variant "Chess960"]
[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1"]

1. O-O O-O-O 2. -- a6 *

[FEN "8/2q1P1k1/8/8/8/8/P7/7K w - - 0 60"]

60. e8=Q *

[Event "Traps: The first chapter"]

{Why not to shuffle.} 1. Nf3! Nf6!? 2. Ng1?! Ng8? 3. Nf3!! Nf6?? ${"Ng1 Ng8 Nf3 Nf6 ".repeat(2)}
e4 Nxe4 Nc3 Nxc3 dxc3 e6 Bg5 a6 Bxd8 Kxd8 ${[..."abgh"].map((file) => `${file}4 ${file}5`).join(" ")} *

[White "No moves"]

*
`;

test.beforeAll(() => {
  mkdirSync(resolve(PAGE, ".."), { recursive: true });
  execFileSync("../target/debug/portcullis", ["annotate", "-", "--nodes", "20000", "--html", PAGE], { input: GAMES });
});

test.beforeEach(({ page }) => page.goto(pathToFileURL(PAGE).href));

test("keys, buttons and the graph step through a game", async ({ page, user }) => {
  await user.keys("ArrowRight");
  await user.sees("Pe4", "pe7");
  await user.press("Forward");
  await user.sees("pe5");
  await user.keys("End", "ArrowLeft");
  await user.sees("Qh5", "nf6");
  await page.locator(".graph").click({ position: { x: 4, y: 40 } });
  await user.sees("Pe2");
  await expect(page.locator(".details")).toContainText("Bishop's Opening");
});

test("an error shows its reason, arrows and refutation", async ({ page, user }) => {
  await user.keys("End", "p");
  await user.hears(/3\.\.\. Nf6\?\?.*mate in one/);
  await expect(user.moves).not.toContainText("was better");
  await expect(page.locator(".arrow.good")).toBeVisible();
  await user.seesArrow("bad", "h5f7");
  await user.remark.locator(".bad .move").click();
  await user.sees("Qf7");
  await user.keys("b", "ArrowRight");
  await user.sees("pg6", "ng8");
  await user.hears("mate in one");
});

test("the file's comments are beside the board, as text", async ({ page, user }) => {
  await expect(page.locator("h1")).toContainText(MARKUP.slice(0, 20));
  await user.keys("ArrowRight");
  await expect(user.remark.locator(".comment")).toHaveText(MARKUP);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(user.moves).toContainText("5:00");
  await user.remark.getByRole("button", { name: "1... c5 ⩲" }).click();
  await user.hears("Sharper is");
  await user.press("2. c3");
  await user.sees("pc5", "Pc3", "Ng1");
  await user.keys("Escape");
  await user.sees("pe5", "pc7");
});

test("a study's chapter has its title and its opening text", async ({ page, user }) => {
  await page.getByLabel("Game", { exact: true }).selectOption("4. Traps: The first chapter");
  await user.hears("Why not to shuffle.");
  await user.keys("ArrowRight");
  await user.sees("Nf3");
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue(/^4\./);
});

test("back and reload keep the game and the move", async ({ page, user }) => {
  const list = page.getByLabel("Game", { exact: true });
  await user.press("2. Bc4");
  await list.selectOption({ index: 1 });
  await user.press("1. O-O");
  await page.reload();
  await user.sees("Kg1", "kb8");
  await expect(list).toHaveValue(/^2\./);
  await page.goBack();
  await user.sees("Bc4", "nb8");
  await expect(list).toHaveValue(/^1\./);
});

test("Chess960 castling lights the king and rook, and a new game is not flipped", async ({ page, user }) => {
  const list = page.getByLabel("Game", { exact: true });
  await user.keys("f");
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "h1");
  await list.selectOption({ index: 1 });
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "a8");
  await user.press("Forward");
  expect(await page.locator(".moved").evaluateAll((all) => all.map((one) => one.dataset.piece))).toEqual(["R", "K"]);
  await user.press("End");
  await user.sees("kc8", "rd8", "pa6");
  await list.selectOption({ index: 4 });
  await user.press("Forward");
  await expect(page.locator("h1")).toContainText("No moves");
});

test("a tap near a dot opens its move, and the worst error is named", async ({ page, user }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.getByLabel("Game", { exact: true }).selectOption({ index: 3 });
  const dot = page.locator(".graph circle[r='7']");
  const name = (await dot.textContent()) ?? "";
  await expect(page.locator(".graph text")).toHaveText(`Worst: ${name}`);
  await dot.scrollIntoViewIfNeeded();
  const { x = 0, y = 0 } = (await dot.boundingBox()) ?? {};
  await page.mouse.click(x - 3, y + 7);
  await user.hears(name);
});

test("the board and the comment stay in sight at every size", async ({ page, user }) => {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await user.press("3... Nf6??");
    await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
  }
  await user.findsThatItFits();
});

test("every mark can be read, and no move in the list is a tab stop", async ({ page, user }) => {
  await page.getByLabel("Game", { exact: true }).selectOption({ index: 3 });
  await user.press("Next error");
  await expect(user.moves.locator("button:not([tabindex='-1'])")).toHaveCount(0);
  await user.findsItAccessible();
});

test("an exercise shows a wrong move and why it fails, and then its solution", async ({ page, user }) => {
  await user.press("Retry");
  await expect(user.moves.locator(".move").first()).toBeHidden();
  await user.seesArrow("bad", "g8f6");
  await user.move("a7a6");
  await user.sees("pa6");
  await user.press("Try again");
  await user.move("g8f6");
  await user.hears(/move of the game.*mate in one/);
  await user.seesArrow("bad", "h5f7");
  await user.square("d4").click();
  await user.square("g7").dragTo(user.square("g6"));
  await user.hears("Yes");
  await user.keys("ArrowRight");
  await user.sees("pg6", "ng8");
  await user.hears("Yes");
  await expect(page.locator(".badge")).toHaveCount(0);
});

test("a double click on the answer leaves it in sight", async ({ user }) => {
  await user.press("Retry");
  await user.button("Show the answer").dblclick();
  await user.hears(/The answer.*was better/);
});

test("a keyboard makes a move, and chooses what to promote to", async ({ page, user }) => {
  await page.getByLabel("Game", { exact: true }).selectOption({ index: 2 });
  await user.tabTo(user.button("Retry"));
  await user.keys("Enter");
  await expect(page.locator(".square:focus")).toBeVisible();
  await user.moveByKeys("e7e8");
  await user.tabTo(user.button("white knight"));
  await user.keys("Enter");
  await user.hears("forks king and queen");
  await user.sees("Ne8");
});
