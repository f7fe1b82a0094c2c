// Measures how soon a step or a move is drawn, with the processor slowed four times, while the engine thinks.
// It prints its figures, and judges none.

import type { Page } from "@playwright/test";
import { OPERA_GAME } from "../tests/opera.ts";
import { expect, test } from "../tests/owner.ts";

const SLOWDOWN = 4;
/** Long enough for a search to begin after each step. */
const PAUSE_MILLISECONDS = 400;

declare const times: number[];

/** Notes the milliseconds from each key or press that changes the board until the frame that shows it is done. */
function watchBoard(): void {
  const board = () => [...document.querySelectorAll<HTMLElement>(".square")].map((it) => it.dataset.piece).join();
  Object.assign(self, { times: [] });
  for (const kind of ["keydown", "pointerdown"]) {
    const note = ({ timeStamp }: Event) => {
      const before = board();
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        if (board() !== before) port1.onmessage = () => times.push(performance.now() - timeStamp);
        port2.postMessage(0);
      });
    };
    addEventListener(kind, note, { capture: true });
  }
}

async function measure(page: Page, what: string, actions: (() => Promise<unknown>)[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.evaluate(() => times.splice(0));
  for (const action of actions) {
    await action();
    await page.waitForTimeout(PAUSE_MILLISECONDS);
  }
  const sorted = (await page.evaluate(() => times)).map(Math.round).sort((one, other) => one - other);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  expect(sorted).toHaveLength(actions.length);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1];
  console.log(
    `${what}: median ${at(0.5)} ms, nine in ten within ${at(0.9)} ms, slowest ${at(1)} ms, of ${sorted.length}.`,
  );
}

test.use({ viewport: { width: 360, height: 640 } });

test("a step and a move", async ({ page, owner }) => {
  const steps = (key: string) => Array.from({ length: 30 }, () => () => owner.keys(key));
  const moves = (list: string) => list.split(" ").map((squares) => () => owner.move(squares));
  const variation = "b1c3 b8c6 g1f3 g8f6 d2d3 d7d6 c1e3 c8e6 d1d2 d8d7 h2h3 h7h6 g2g3 g7g6 f1g2 f8g7 a2a3 a7a6";
  await page.addInitScript(watchBoard);
  await page.goto("#analyse");
  await owner.type(OPERA_GAME);
  await owner.sees("Rd8");
  await owner.keys("Tab");
  await measure(page, "A step in Analyse", steps("ArrowLeft"));
  await owner.keys("Home");
  await measure(page, "A move in Analyse", moves(variation));

  await owner.paste(OPERA_GAME);
  await expect(owner.button("Deepen")).toBeVisible();
  await measure(page, "A step in Review", steps("ArrowRight"));
  await owner.keys("Home");
  await measure(page, "A move in Review", moves(variation));

  await owner.visit("Play");
  await owner.begin({ side: "Both", clock: "30+0", coach: true });
  await measure(page, "A move in Play", moves(variation));
});
