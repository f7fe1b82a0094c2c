// The names under which the user plays elsewhere, which tell their games from other people's.

import { change, readSetting, watch } from "./storage.ts";

export const OWN_NAMES = "ownNames";

let names: string[] = [];
/** The names are known once it has resolved. */
export let namesRead = refresh();

async function refresh(): Promise<void> {
  names = (await readSetting<string[]>(OWN_NAMES)) ?? [];
}

const isAlike = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();

export function ownNames(): string[] {
  return names;
}

export function isOwnName(name: string): boolean {
  return names.some((own) => isAlike(own, name));
}

export async function setOwnName(name: string, isOwn: boolean): Promise<void> {
  await change(async (draft) => {
    const known = ((await draft.read("settings", OWN_NAMES)) ?? []) as string[];
    const others = known.filter((own) => !isAlike(own, name));
    draft.write("settings", OWN_NAMES, isOwn ? [...others, name] : others);
  });
  await namesRead;
}

watch("settings", () => {
  namesRead = refresh();
});
