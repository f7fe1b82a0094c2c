// The engine's download, working offline, a new version, and installing.

import type { Page } from "@playwright/test";
import { expect, test } from "./owner.ts";
import { SCHOLARS_MATE } from "./user.ts";

const isKeptOffline = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("the engine's download shows its progress, and is tried again", async ({ page, owner, standIn }) => {
  let arrive = () => {};
  standIn.engineFailures = 1;
  standIn.engineGate = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  await page.goto("");
  await expect(page.getByText("download failed, and will be tried again")).toBeVisible();
  await owner.move("e2e4");
  const bar = page.getByRole("progressbar", { name: "download" });
  await expect.poll(() => bar.evaluate((it: HTMLProgressElement) => it.position)).toBeCloseTo(0.5);
  await owner.findsItAccessible();
  arrive();
  await owner.hears("Portcullis plays 1...");
  await expect(bar).toBeHidden();
});

test("after one visit it works offline, and can be installed", async ({ page, context, owner }) => {
  await page.goto("");
  await isKeptOffline(page);
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect([errors, JSON.parse(data ?? "").display]).toEqual([[], "standalone"]);
  await context.setOffline(true);
  await page.reload();
  await owner.paste(SCHOLARS_MATE);
  await expect(owner.moves).toContainText("Nf6??");
  for (const { src } of JSON.parse(data ?? "").icons) {
    expect(await page.evaluate(async (src) => (await fetch(src)).ok, src)).toBe(true);
  }
  await owner.visit("Review");
  await page.evaluate(
    "dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt: () => (document.title = 'Asked') }))",
  );
  await owner.press("Install as an app");
  await expect(page).toHaveTitle("Asked");
});

test("a new version announces itself, and a press or a reload picks it up", async ({ page, owner, standIn }) => {
  const isOfVersion = (page: Page) => expect(page.locator("body")).toHaveAttribute("data-version", standIn.version);
  const publish = async (version: string) => {
    standIn.version = version;
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect(page.getByText("A new version of Portcullis is ready")).toBeVisible();
  };
  await page.goto("");
  await isKeptOffline(page);
  await owner.playWithAFriend();
  await owner.move("e2e4");
  const other = await owner.openTab();
  await other.hasGames(1);
  await publish("second");
  await owner.press("Update now");
  await isOfVersion(page);
  await isOfVersion(other.page);
  await owner.sees("Pe4");
  await other.page.close();
  await publish("third");
  await page.reload();
  await isOfVersion(page);
});
