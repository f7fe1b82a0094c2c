// The page as an app: it works offline, announces a new version, and can be installed.

import { button } from "../board/dom.ts";
import { notify } from "./notices.ts";
import { settled } from "./storage.ts";

let offer: (Event & { prompt(): Promise<unknown> }) | undefined;

/** It is shown while the browser offers to install the page. Other browsers have that in their menus. */
export const installButton = button("Install as an app", () => {
  installButton.hidden = true;
  void offer?.prompt();
});
installButton.hidden = true;

addEventListener("beforeinstallprompt", (event) => {
  offer = event as typeof offer;
  installButton.hidden = false;
});

/**
 * Starts `offline.ts`. A browser may refuse it, and then the page needs the network. A first visit waits for
 * `downloaded`, so that the engine is not downloaded twice at once.
 */
export async function keepOffline(downloaded: Promise<unknown>): Promise<void> {
  const workers = navigator.serviceWorker;
  let hasBuild = Boolean(workers?.controller);
  if (!hasBuild) await downloaded.catch(() => {});
  const registration = await workers?.register("offline.js").catch(() => undefined);
  if (!registration) return;
  // A tab of the old build would get the new one's files. All that it shows is stored, so it can begin again.
  workers.oncontrollerchange = async () => {
    if (hasBuild) await settled().then(() => location.reload());
    hasBuild = true;
  };
  const announce = () => {
    if (!registration.waiting || !hasBuild) return;
    const update = button("Update now", () => registration.waiting?.postMessage("take over"), { class: "main" });
    notify("A new version of Portcullis is ready.", update);
  };
  const follow = () => registration.installing?.addEventListener("statechange", announce);
  registration.onupdatefound = follow;
  follow();
  announce();
  // So a reload picks up a version that was announced before it.
  registration.waiting?.postMessage("take over if alone");
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
