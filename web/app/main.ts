// The app: one screen at a time, named by the address.

import { fill } from "../board/dom.ts";
import { AnalyseScreen } from "./analyse.ts";
import { DrillScreen } from "./drill.ts";
import { notices, notify, sentence } from "./notices.ts";
import type { Screen } from "./parts.ts";
import { PlayScreen } from "./play.ts";
import { ReportScreen } from "./report.ts";
import { ReviewScreen } from "./review.ts";

const play = new PlayScreen();
const screens = new Map<string, Screen>([
  ["play", play],
  ["analyse", new AnalyseScreen()],
  ["review", new ReviewScreen()],
  ["report", new ReportScreen()],
  ["drill", new DrillScreen()],
]);
let current: Screen | undefined;

async function follow(): Promise<void> {
  const [name = "", ...path] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const screen = screens.get(name) ?? play;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    link.ariaCurrent = screens.get(link.hash.slice(1)) === screen ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.text} · Portcullis`;
  }
  if (screen !== current) {
    current?.leave?.();
    current = screen;
    fill(document.querySelector("main") ?? document.body, screen.element);
  }
  await screen.enter(path);
}

self.onunhandledrejection = ({ reason }) => notify(`Something went wrong. ${sentence(reason)}`);
self.onhashchange = follow;
document.body.append(notices);
void follow();
// A browser may refuse it, and then the page needs the network.
navigator.serviceWorker?.register("offline.js").catch(() => {});
