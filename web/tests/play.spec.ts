import { expect, test, User } from "./user.ts";

async function begin(user: User, fields: { side?: string; clock?: string; fen?: string; opening?: string }) {
  const { page } = user;
  await user.press("New game");
  await page.getByLabel("You play").selectOption(fields.side ?? "White");
  await page.getByLabel("Clock").selectOption(fields.clock ?? "None");
  await page.getByLabel("a person's time").uncheck();
  await page.locator("details").evaluate((details) => details.setAttribute("open", ""));
  await page.getByLabel("FEN").fill(fields.fen ?? "");
  if (fields.opening) await page.getByLabel("Opening").fill(fields.opening);
  await user.press("Start");
  await expect(page.getByRole("dialog").or(page.locator(".fault:not(:empty)"))).not.toHaveCount(1);
}

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 640 } });

  test("a coached game is played to its end by taps alone", async ({ page, user }) => {
    await page.goto("");
    await user.button("New game").tap();
    await page.getByLabel("You play").selectOption("Both");
    await user.button("Start").tap();
    await user.hears("White to move");
    for (const move of ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5"]) await user.move(move, "tap");
    await user.hears("Black to move");
    await user.button("Threats").tap();
    await user.seesArrow("bad", "h5f7");
    await user.move("g8f6", "tap");
    await user.hears(/Take it back\?.*blunder/);
    await user.seesArrow("bad", "h5f7");
    await expect(page.locator(".arrow.good")).toHaveCount(0);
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

test("hints on the board lead to mate against the engine", async ({ page, user }) => {
  await page.goto("");
  await begin(user, { fen: "7k/8/8/8/8/8/R7/1R4K1 w" });
  for (const end of ["Portcullis plays", "White wins by checkmate"]) {
    await user.press("Hint");
    await user.press("Hint");
    await expect(page.locator(".ring.good")).toBeVisible();
    await user.press("Hint");
    await user.move((await page.locator(".arrow.good").getAttribute("data-at")) ?? "");
    await user.hears(end);
  }
  await user.press("Play again");
  await user.findsItAccessible();
});

test("an illegal move gets its rule, and a typed one is judged or played", async ({ page, user }) => {
  await page.goto("");
  await begin(user, { side: "Both", opening: "Italian Game" });
  await user.square("g8").click();
  await expect(page.locator(".target")).toHaveCount(3);
  await user.move("c8g4");
  await user.hears("blocked by the pawn on d7");
  await user.type("why Qh4");
  await user.hears(/Qh4\?\?/);
  await user.seesArrow("bad", "f3h4");
  await user.press("Back to the game");
  await user.type("knight to f6");
  await user.sees("nf6", "qd8");
});

test("a bad FEN is explained in the form", async ({ page, user }) => {
  await page.goto("");
  await begin(user, { fen: "8/8/8/8/8/8/8/K7 w" });
  await expect(page.locator("dialog .fault")).toContainText("king");
});

test("a reload resumes the game with its side and clocks", async ({ page, user }) => {
  await page.goto("");
  await begin(user, { side: "Black", clock: "30+0" });
  await user.hears("Portcullis plays 1.");
  await user.move("g7g6");
  await user.hears("Portcullis plays 2.");
  const moves = (await user.moves.textContent()) ?? "";
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.getByRole("link", { name: "Portcullis – Player" })).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(user.moves).toHaveText(moves);
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "h1");
  await expect(page.locator(".clock.running")).toHaveText(/^2\d:/);
  await user.press("Undo");
  await user.sees("pg7");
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
  await begin(user, { side: "Both" });
  await user.move("e2e4");
  await user.hears("Black to move");
  const other = new User(await context.newPage());
  await other.page.goto("");
  await other.move("e7e5");
  await other.hears("White to move");
  await user.move("c7c5");
  await expect(page.getByRole("alert")).toContainText("Both games are kept");
  await page.getByRole("link", { name: "Review" }).click();
  expect(await user.saves("Save all as PGN")).toMatch(/1\. e4 c5.*1\. e4 e5/s);
  await page.getByRole("link", { name: "Play on" }).last().click();
  await user.sees("pe5", "pc7");
});

for (const [fault, sabotage] of Object.entries({
  full: "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
  refused: "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
})) {
  test(`storage that is ${fault} is told of, and the game can be saved`, async ({ page, user }) => {
    await page.addInitScript(sabotage);
    await page.goto("");
    await user.move("d2d4");
    await expect(page.getByRole("alert")).toContainText("storage is full or refused");
    expect(await user.saves("Save them as PGN")).toContain("1. d4");
  });
}
