// Measures the first visit's size, a fetch by name, and a long list. It prints its figures, and judges none.
// GAMES names a PGN file with at least 20 finished games.

import { readFileSync } from "node:fs";
import { expect, type Owner, test } from "../tests/owner.ts";
import { siteGame } from "../tests/stand-in.ts";

const LIST = 5000;
const RUNS = 5;

/** Twenty games of Ann's with their clocks, and with no scores or marks. */
function twentyGames() {
  const texts = readFileSync(process.env.GAMES ?? "", "utf8").split(/\r?\n\r?\n/);
  const games = texts.filter((text) => text.trimStart().startsWith("1.")).slice(0, 20);
  expect(games).toHaveLength(20);
  const bare = (moves: string) => moves.trim().replace(/\[%eval [^\]]*\]|[?!]+/g, "");
  return games.map((moves, index) => siteGame(index + 1, "Ann", `Rival${index}`, bare(moves)));
}

/** In the page's own milliseconds, from a click on a screen's link until its list is painted. */
function timeOfOpening({ page }: Owner): Promise<number> {
  return page.evaluate(async () => {
    const start = performance.now();
    location.hash = "#review";
    while (!document.querySelector(".games li")) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  });
}

/** Fills the database with copies of its games, which the page itself would merge. */
function multiply({ page }: Owner): Promise<void> {
  return page.evaluate(async (total) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("portcullis"));
    const transaction = database.transaction(["games", "listings"], "readwrite");
    for (const store of ["games", "listings"].map((name) => transaction.objectStore(name))) {
      const values = await result(store.getAll());
      for (let index = values.length; index < total; index++) {
        store.put({ ...values[index % values.length], id: `copy${index}` }, `copy${index}`);
      }
    }
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    database.close();
  }, LIST);
}

test("the first visit", async ({ page, standIn }) => {
  standIn.compresses = true;
  await page.goto("");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  console.log(`The first visit takes ${(standIn.bytesServed / 1e6).toFixed(2)} MB with gzip.`);
});

test("from a name to a report, and a long list", async ({ page, context, owner, standIn }) => {
  standIn.players.set("ann", twentyGames());
  standIn.gamesPerSecond = 20;
  await page.goto("#review");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const start = performance.now();
  const seconds = () => ((performance.now() - start) / 1000).toFixed(1);
  await owner.fetch("Ann");
  await page.waitForFunction(() => document.querySelector(".games")?.textContent?.includes("%"), null, { timeout: 0 });
  console.log(
    `With ${await page.evaluate("navigator.hardwareConcurrency")} cores, the first game is reviewed after ${seconds()} s.`,
  );
  await owner.visit("Report");
  await expect(page.getByRole("heading", { name: "You: 20 games" })).toBeVisible();
  console.log(`The report on 20 games is shown after ${seconds()} s.`);

  await multiply(owner);
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto("#drill");
    await page.reload();
    await expect(page.getByRole("heading", { name: "No puzzles yet" })).toBeVisible();
    times.push(Math.round(await timeOfOpening(owner)));
    await owner.hasGames(LIST);
  }
  console.log(`With the processor slowed four times, a list of ${LIST} games opens in ${times.join(", ")} ms.`);
});
