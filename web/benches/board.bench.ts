// Measures how soon a step or a move is drawn, with the processor slowed four times, while the engine thinks.
// It prints its figures, and judges none.

import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { OPERA_GAME } from "../tests/opera.ts";
import { expect, test } from "../tests/owner.ts";

const SLOWDOWN = 4;
/** Long enough for a search to begin after each step. */
const PAUSE_MILLISECONDS = 400;
/** Between a quick player's two taps. */
const TAP_MILLISECONDS = 150;

/** The browser reports no event that is answered sooner, and rounds the others to 8 ms. */
const LEAST_MILLISECONDS = 16;

/** By the time of each key or press that has changed the board, the milliseconds until its frame was presented. */
declare const times: Map<number, number>;

/** The Event Timing API has those times. */
function watchBoard(least: number): void {
  const board = () => [...document.querySelectorAll<HTMLElement>(".square")].map((it) => it.dataset.piece).join();
  Object.assign(self, { times: new Map() });
  const kinds = ["keydown", "pointerdown"];
  for (const kind of kinds) {
    const note = ({ timeStamp }: Event) => {
      const before = board();
      requestAnimationFrame(() => board() !== before && times.set(timeStamp, least));
    };
    addEventListener(kind, note, { capture: true });
  }
  new PerformanceObserver((entries) => {
    for (const { name, startTime, duration } of entries.getEntries()) {
      if (kinds.includes(name) && times.has(startTime)) times.set(startTime, duration);
    }
  }).observe({ type: "event", durationThreshold: least } as PerformanceObserverInit);
}

async function measure(page: Page, what: string, actions: (() => Promise<unknown>)[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.evaluate(() => times.clear());
  for (const action of actions) {
    await action();
    await sleep(PAUSE_MILLISECONDS);
  }
  const sorted = (await page.evaluate(() => [...times.values()])).sort((one, other) => one - other);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  expect(sorted).toHaveLength(actions.length);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1];
  console.log(
    `${what}: median ${at(0.5)} ms, nine in ten within ${at(0.9)} ms, slowest ${at(1)} ms, of ${sorted.length}.`,
  );
}

/** Clicks by coordinates, since a locator's own checks would run on the slowed thread, between the two taps. */
async function taps(page: Page, moves: string): Promise<(() => Promise<void>)[]> {
  const { x = 0, y = 0, width = 0 } = (await page.locator(".board").boundingBox()) ?? {};
  const tap = (square: string) =>
    page.mouse.click(
      x + (("abcdefgh".indexOf(square.charAt(0)) + 0.5) * width) / 8,
      y + ((8.5 - Number(square.charAt(1))) * width) / 8,
    );
  return moves.split(" ").map((squares) => async () => {
    await expect(page.locator(".board.live:not(.pending)")).toBeVisible();
    await tap(squares.slice(0, 2));
    await sleep(TAP_MILLISECONDS);
    await tap(squares.slice(2));
  });
}

test.use({ viewport: { width: 360, height: 640 } });

test("a step and a move", async ({ page, owner }) => {
  const steps = (key: string) => Array.from({ length: 30 }, () => () => owner.keys(key));
  const variation = "b1c3 b8c6 g1f3 g8f6 d2d3 d7d6 c1e3 c8e6 d1d2 d8d7 h2h3 h7h6 g2g3 g7g6 f1g2 f8g7 a2a3 a7a6";
  await page.addInitScript(watchBoard, LEAST_MILLISECONDS);
  await page.goto("#analyse");
  await owner.type(OPERA_GAME);
  await owner.sees("Rd8");
  await owner.keys("Tab");
  await measure(page, "A step in Analyse", steps("ArrowLeft"));
  await owner.keys("Home");
  await measure(page, "A move in Analyse", await taps(page, variation));

  await owner.paste(OPERA_GAME);
  await expect(owner.button("Deepen")).toBeVisible();
  await measure(page, "A step in Review", steps("ArrowRight"));
  await owner.keys("Home");
  await measure(page, "A move in Review", await taps(page, variation));

  await owner.visit("Play");
  await owner.begin({ side: "Both", clock: "30+0", coach: true });
  await measure(page, "A move in Play", await taps(page, variation));
});
