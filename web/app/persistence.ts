// A browser may clear a site's storage unless it has granted persistence: Safari does so after seven days away. So the
// page asks at the first thing stored. If it is refused, it says so, and offers a backup when there is much to lose.

import { button, html } from "../board/dom.ts";
import { saveBackup, UNBACKED } from "./backup.ts";
import { notify } from "./notices.ts";
import { change, storedKeys, watch, whenRefused, write } from "./storage.ts";

/** How hard each thing would be to get back. A game that was added is still in its file or on its site. */
const WORTH = { played: 10, practised: 2, added: 1, restored: 0 };
const MUCH = 100;
const STAY_HERE = "Your games and puzzles will stay in this browser.";
const KEPT = "This browser keeps your games and puzzles until you clear the site's data.";
const AT_RISK = "This browser has not promised to keep your games and puzzles, and may clear them while you are away.";

let isGranted: Promise<boolean> | undefined;

function ask(): Promise<boolean> {
  // A page that is not served securely has no `storage`.
  isGranted ??= navigator.storage?.persist().catch(() => false) ?? Promise.resolve(false);
  return isGranted;
}

const backupButton = () => button("Save a backup", saveBackup, { class: "main" });

/** Counts what the last backup lacks. The user does not wait for the browser's answer, which may be a question. */
export async function noteUnbacked(kind: keyof typeof WORTH, count = 1): Promise<void> {
  const worth = await change(async (draft) => {
    const worth = Number((await draft.read("sessions", UNBACKED)) ?? 0) + count * WORTH[kind];
    draft.write("sessions", UNBACKED, worth);
    return worth;
  });
  void ask().then(async (isGranted) => {
    if (isGranted || worth < MUCH) return;
    notify(AT_RISK, backupButton());
    await write("sessions", UNBACKED, 0);
  });
}

/** A line that says how safe the stored things are. It follows the browser's answer. */
export function safety(): HTMLElement {
  const line = html("p", { class: "faint details safety" });
  void tellSafety(line);
  return line;
}

async function tellSafety(line: Element): Promise<void> {
  const [isKept, ...keys] = await Promise.all([
    isGranted ?? navigator.storage?.persisted(),
    storedKeys("listings"),
    storedKeys("puzzles"),
  ]);
  const state = keys.flat().length === 0 ? STAY_HERE : isKept ? KEPT : AT_RISK;
  line.textContent = `${state} A backup holds them all, with your settings.`;
}

export function guardStorage(): void {
  const onStored = async (keys: string[]) => {
    if (keys.length === 0 || isGranted) return;
    await ask();
    document.querySelectorAll(".safety").forEach(tellSafety);
  };
  for (const shelf of ["games", "puzzles"] as const) watch(shelf, onStored);
  whenRefused(() =>
    notify(
      "This browser's storage is full or refused, so your new games and puzzles last only while this tab is open.",
      backupButton(),
    ),
  );
}
