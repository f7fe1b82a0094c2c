// The app: one screen at a time, named by the address.

import { fill, sentence } from "../board/dom.ts";
import { AnalyseScreen } from "./analyse.ts";
import { downloadStatus } from "./download.ts";
import { DrillScreen } from "./drill.ts";
import { compiled } from "./engine.ts";
import { GamesScreen } from "./games.ts";
import { keepOffline } from "./install.ts";
import { notices, notify } from "./notices.ts";
import type { Screen } from "./parts.ts";
import { guardStorage } from "./persistence.ts";
import { PlayScreen } from "./play.ts";
import { ReportScreen } from "./report.ts";
import { ReviewScreen } from "./review.ts";
import { reviewer } from "./reviewer.ts";

const play = new PlayScreen();
const review = new ReviewScreen();
const screens = new Map<string, Screen>([
  ["play", play],
  ["analyse", new AnalyseScreen()],
  ["review", new GamesScreen()],
  ["report", new ReportScreen()],
  ["drill", new DrillScreen()],
]);
let current: Screen | undefined;

async function follow(): Promise<void> {
  const [name = "", ...path] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const section = screens.get(name) ?? play;
  const screen = name === "review" && path[0] ? review : section;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    link.ariaCurrent = screens.get(link.hash.slice(1)) === section ? "page" : null;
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
document.body.append(downloadStatus, notices);
guardStorage();
reviewer.outlastReloads();
void follow();
void keepOffline(compiled());
