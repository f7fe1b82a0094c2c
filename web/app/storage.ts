// What is kept on this device, in IndexedDB. Tabs share it, and hear of each other's changes. A write that the browser
// refuses is held in memory, so that a backup still has it.

import { type IDBPDatabase, openDB } from "idb";
import type { Listing, StoredGame } from "#types";
import { notify } from "./notices.ts";

/** Users' browsers hold these, so a change to one needs a new version of the database, and a step in `open`. */
interface Shelves {
  /** By id. Version 1 kept the review apart, as `annotated`, until `library.ts` lists the game. */
  games: StoredGame & { annotated?: string };
  /** By the game's id. Each is made from the game's PGN, and is made again if it is missing. */
  listings: Listing & { id: string };
  /** By a listing's `line`: the ids of the games that have those moves. */
  lines: string[];
  /** The deck as PGN, with the drill's progress in its tags. */
  puzzles: string;
  /** The user's choices, as JSON. */
  settings: unknown;
  /** Where this browser has got to. A backup leaves it out. */
  sessions: unknown;
}
export type Shelf = keyof Shelves;

const SHELVES: Shelf[] = ["games", "listings", "lines", "puzzles", "settings", "sessions"];
const VERSION = 2;
/** The milliseconds before each try at opening the database. */
const PAUSES = [0, 100, 400];

/** A value at its place. It is undefined where there is none. */
interface Slot {
  shelf: Shelf;
  key: string;
  value: unknown;
}

/** The keys that have changed on a shelf. With none, any may have. */
type Listener = (keys: string[]) => void;

const listeners = new Set<{ shelf: Shelf; listener: Listener }>();
const otherTabs = new BroadcastChannel("portcullis storage");
const unsaved = new Map<string, Slot>();
let onRefusal = () => {};
let connection: Promise<IDBPDatabase | undefined> | undefined;
let lastChange: Promise<unknown> = Promise.resolve();
let lastTime = 0;

const placeOf = (shelf: Shelf, key: string) => `${shelf} ${key}`;

/** It begins with the time, so ids sort by age. */
export function newId(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime.toString(36) + Math.random().toString(36).slice(2, 6).padEnd(4, "0");
}

export function timeOfId(id: string): number {
  return Number.parseInt(id.slice(0, Date.now().toString(36).length), 36) || 0;
}

async function open(): Promise<IDBPDatabase> {
  const database = await openDB("portcullis", VERSION, {
    async upgrade(database, oldVersion, _, transaction) {
      for (const shelf of SHELVES) if (!database.objectStoreNames.contains(shelf)) database.createObjectStore(shelf);
      if (oldVersion !== 1) return;
      database.deleteObjectStore("reviews");
      const session = await transaction.objectStore("sessions").get("current");
      if (session) await transaction.objectStore("settings").put(session.setup, "setup");
    },
    blocked: () => notify("An older version of Portcullis is open in another tab. Close that tab to go on here."),
    blocking() {
      database.close();
      disconnect();
    },
    terminated: disconnect,
  });
  return database;
}

/** The site's data has been cleared, or a newer version wants the database. */
function disconnect(): void {
  connection = undefined;
  for (const { listener } of listeners) listener([]);
}

/** An opening fails while the site's data is being cleared. Only a refusal is taken to last. */
async function connect(): Promise<IDBPDatabase | undefined> {
  for (const pause of PAUSES) {
    if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      return await open();
    } catch (error) {
      if (error instanceof DOMException && error.name === "SecurityError") return undefined;
    }
  }
  connection = undefined;
  return undefined;
}

/** The database is undefined if the browser refuses to open it. */
async function connected<T>(use: (database: IDBPDatabase | undefined) => Promise<T>): Promise<T> {
  connection ??= connect();
  const first = connection;
  try {
    return await use(await first);
  } catch {
    // A browser may close the connection at any time, and does not always say so.
    (await first)?.close();
    if (connection === first) connection = undefined;
    connection ??= connect();
    return use(await connection);
  }
}

export async function read<S extends Shelf>(shelf: S, key: string): Promise<Shelves[S] | undefined> {
  const held = unsaved.get(placeOf(shelf, key));
  return held ? (held.value as Shelves[S]) : connected(async (database) => database?.get(shelf, key));
}

export async function readAll<S extends Shelf>(shelf: S): Promise<Map<string, Shelves[S]>> {
  const [keys, values] = await connected(async (database) => {
    const store = database?.transaction(shelf as string).store;
    return store ? Promise.all([store.getAllKeys(), store.getAll()]) : [[], []];
  });
  const all = new Map(keys.map((key, index) => [String(key), values[index]]));
  for (const slot of unsaved.values()) {
    if (slot.shelf === shelf && slot.value === undefined) all.delete(slot.key);
    else if (slot.shelf === shelf) all.set(slot.key, slot.value);
  }
  return all;
}

/** The keys that the database has. */
export async function storedKeys(shelf: Shelf): Promise<string[]> {
  return connected(async (database) => (await database?.getAllKeys(shelf))?.map(String) ?? []);
}

/** For a value that does not depend on what is stored. */
export async function write<S extends Shelf>(shelf: S, key: string, value: Shelves[S]): Promise<void> {
  await commit([], [{ shelf, key, value }]);
}

export async function readSetting<T>(name: string): Promise<T | undefined> {
  return (await read("settings", name)) as T | undefined;
}

export function writeSetting(name: string, value: unknown): Promise<void> {
  return write("settings", name, value);
}

/** What a change has read, and what it means to write. */
export class Draft {
  readonly reads = new Map<string, Slot>();
  readonly writes = new Map<string, Slot>();

  async read<S extends Shelf>(shelf: S, key: string): Promise<Shelves[S] | undefined> {
    const place = placeOf(shelf, key);
    if (!this.reads.has(place)) this.reads.set(place, { shelf, key, value: await read(shelf, key) });
    return (this.writes.get(place) ?? this.reads.get(place))?.value as Shelves[S] | undefined;
  }

  /** With no value, it deletes. */
  write<S extends Shelf>(shelf: S, key: string, value: Shelves[S] | undefined): void {
    this.writes.set(placeOf(shelf, key), { shelf, key, value });
  }
}

/**
 * Makes a change whole, after those that this tab has asked for before. The work may wait for the engine, which a
 * transaction cannot. So it is done again if another tab has meanwhile changed anything that it read.
 */
export function change<T>(work: (draft: Draft) => Promise<T>): Promise<T> {
  const result = lastChange.then(async () => {
    for (;;) {
      const draft = new Draft();
      const outcome = await work(draft);
      if (await commit([...draft.reads.values()], [...draft.writes.values()])) return outcome;
    }
  });
  lastChange = result.catch(() => {});
  return result;
}

/** Waits for the changes that this tab has asked for. */
export async function settled(): Promise<void> {
  await lastChange;
}

/** Writes if all that was read is still so, and says whether it was. */
async function commit(reads: Slot[], writes: Slot[]): Promise<boolean> {
  if (writes.length === 0) return true;
  const stored = reads.filter(({ shelf, key }) => !unsaved.has(placeOf(shelf, key)));
  try {
    if (!(await connected((database) => transact(database, stored, writes)))) return false;
    for (const { shelf, key } of writes) unsaved.delete(placeOf(shelf, key));
  } catch {
    for (const slot of writes) unsaved.set(placeOf(slot.shelf, slot.key), slot);
    if (writes.some(isPrecious)) onRefusal();
  }
  const places = writes.map(({ shelf, key }) => ({ shelf, key }));
  otherTabs.postMessage(places);
  announce(places);
  return true;
}

async function transact(database: IDBPDatabase | undefined, reads: Slot[], writes: Slot[]): Promise<boolean> {
  if (!database) throw new Error("the storage is refused");
  const transaction = database.transaction(SHELVES, "readwrite");
  transaction.done.catch(() => {});
  const found = await Promise.all(reads.map(({ shelf, key }) => transaction.objectStore(shelf).get(key)));
  if (reads.some(({ value }, index) => JSON.stringify(value) !== JSON.stringify(found[index]))) return false;
  const store = async ({ shelf, key, value }: Slot) =>
    value === undefined ? transaction.objectStore(shelf).delete(key) : transaction.objectStore(shelf).put(value, key);
  await Promise.all(writes.map(store)).catch((error) => {
    transaction.abort();
    throw error;
  });
  await transaction.done;
  return true;
}

function announce(places: Omit<Slot, "value">[]): void {
  for (const { shelf, listener } of listeners) {
    const keys = places.filter((place) => place.shelf === shelf).map(({ key }) => key);
    if (keys.length > 0) listener(keys);
  }
}

/** Tells of the changes to a shelf, by this tab or another, until the function that it returns is called. */
export function watch(shelf: Shelf, listener: Listener): () => void {
  const entry = { shelf, listener };
  listeners.add(entry);
  return () => listeners.delete(entry);
}

/** Chooses what happens when a game or a puzzle could not be stored. */
export function whenRefused(warn: () => void): void {
  onRefusal = warn;
}

/** Whether a game or a puzzle would be lost with this tab. */
export function hasUnsaved(): boolean {
  return [...unsaved.values()].some(isPrecious);
}

function isPrecious({ shelf, value }: Slot): boolean {
  return (shelf === "games" || shelf === "puzzles") && value !== undefined;
}

otherTabs.onmessage = ({ data }) => announce(data);
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
