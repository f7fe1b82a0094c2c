// Plays, reviews and reloads in Firefox and in WebKit. `scripts/web browsers` says what it needs.

import { test } from "@playwright/test";
import { StandIn } from "../tests/stand-in.ts";
import { type Browser, Driver } from "./driver.ts";

/** With these, even the calls that Firefox makes as it starts go to the proxy. */
const proxyPreferences = (port: number) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
});

const BROWSERS: Record<string, Browser> = {
  Firefox: {
    driver: ["geckodriver"],
    capabilities: (port) => ({ "moz:firefoxOptions": { args: ["-headless"], prefs: proxyPreferences(port) } }),
  },
  WebKit: { driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], capabilities: () => ({}) },
};

const square = (name: string) => `//*[contains(@class, "live")]//*[@data-square="${name}"]`;
const button = (name: string) => `(//button[normalize-space()="${name}" or @aria-label="${name}"])[last()]`;
const saying = (text: string) => `//main[contains(., "${text}")]`;

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`${name} plays, reviews and reloads`, async () => {
    test.setTimeout(600_000);
    const [standIn, driver] = [await new StandIn().start(), new Driver()];
    try {
      await driver.start(browser);
      await driver.send("POST", "/url", { url: standIn.pageAddress });
      for (const name of ["e2", "e4"]) await driver.click(square(name));
      await driver.sees(saying("Portcullis plays 1..."));
      await driver.send("POST", "/refresh", {});
      await driver.sees('//*[@data-square="e4" and @data-piece="P"]');
      await driver.click(button("Resign"));
      await driver.click('//dialog//button[.="Resign"]');
      await driver.click(button("Review it"));
      await driver.sees('//*[@class="tallies"]');
      await driver.click('//nav/a[.="Review"]');
      await driver.sees('//*[@class="games"][contains(., "Lost") and contains(., "%")]');
      await driver.send("POST", "/refresh", {});
      await driver.sees('//*[@class="games"][contains(., "Lost") and contains(., "%")]');
    } finally {
      await driver.stop();
      standIn.stop();
    }
  });
}
