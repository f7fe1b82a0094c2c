// Two tabs add, play, review, drill, save, clear, load and reload in a seeded order. After each step the database must
// hold all that a simple model holds, and nothing twice. SEEDS=1,2,3 tries other orders.

import { between, expect, MATE_IN_ONE, type Owner, test } from "./owner.ts";

const SEEDS = process.env.SEEDS?.split(",").map(Number) ?? [1];
/** Each action comes so many times in an order. */
const ROUNDS = 3;
const GAMES = ["1. a4 a5", "1. b4 b5", "1. c4 c5"];

/** All that must be stored. A backup is a copy of it, and loading one adds what that has. */
interface Model {
  /** Such as `game 2`, `game 2 has note7` and `game 2 is reviewed`. */
  facts: Set<string>;
  /** The moves that have been played on the page, as they stood after each. */
  lines: Set<string>;
  tries: number | undefined;
}

const emptyModel = (): Model => ({ facts: new Set(), lines: new Set(), tries: undefined });

class World {
  model = emptyModel();
  readonly backups: { text: string; model: Model }[] = [];
  private notes = 0;

  constructor(private seed: number) {}

  below(bound: number): number {
    this.seed = (Math.imul(this.seed, 1103515245) + 12345) >>> 0;
    return (this.seed >>> 16) % bound;
  }

  /** On the Drill screen, where no review begins. */
  async add(tab: Owner): Promise<void> {
    const [number, note] = [this.below(GAMES.length), `note${this.notes++}`];
    await tab.visit("Drill");
    await tab.drop(between(`Added${number}`, "Bob", `${GAMES[number]} {${note}} 1-0`), /new game/);
    this.model.facts.add(`game ${number}`).add(`game ${number} has ${note}`);
  }

  /** Any pawn that is at home steps forward. The tab may be behind the other in the same game. */
  async play(tab: Owner): Promise<void> {
    await tab.visit("Play");
    await tab.hears(/to move|Your move/);
    if (!(await tab.remark.textContent())?.includes("to move")) await tab.playWithAFriend();
    const line = async (): Promise<string[]> => (await tab.moves.textContent())?.match(/[a-h][36]/g) ?? [];
    const file = this.below(8);
    // The tab may catch up with the other between the look and the move.
    await expect(async () => {
      const before = await line();
      const moves = [..."abcdefgh"].map((file) => file + (before.length % 2 ? 6 : 3));
      const free = moves.filter((move) => !before.includes(move));
      const move = free[file % free.length] ?? "";
      await tab.type(move);
      await expect(tab.moves).toContainText(move, { timeout: 20_000 });
    }).toPass();
    this.model.lines.add((await line()).join(" "));
  }

  async review(tab: Owner): Promise<void> {
    const numbers = [...GAMES.keys()].filter((number) => this.model.facts.has(`game ${number}`));
    if (numbers.length === 0) return;
    const number = numbers[this.below(numbers.length)];
    await tab.visit("Review");
    await tab.page.getByRole("link", { name: `Added${number}` }).click();
    this.model.facts.add(`game ${number} is reviewed`);
  }

  async drill(tab: Owner): Promise<void> {
    await tab.visit("Drill");
    await tab.drop(MATE_IN_ONE, /new puzzle/);
    await tab.press(/^(Start the drill|Practise all)$/);
    await tab.press("Answer");
    await tab.hears("The answer is");
    await tab.press("End the drill");
    this.model.tries = (this.model.tries ?? 0) + 1;
  }

  async save(tab: Owner): Promise<void> {
    await tab.visit("Review");
    this.backups.push({ text: await tab.saves("Save a backup"), model: structuredClone(this.model) });
  }

  async clear(tab: Owner): Promise<void> {
    await this.save(tab);
    await tab.clearSiteData();
    this.model = emptyModel();
  }

  async load(tab: Owner): Promise<void> {
    const backup = this.backups[this.below(this.backups.length)];
    if (!backup) return;
    await tab.visit("Review");
    await tab.drop(backup.text, "settings are restored");
    const { facts, lines, tries } = backup.model;
    for (const fact of facts) this.model.facts.add(fact);
    for (const line of lines) this.model.lines.add(line);
    if (tries) this.model.tries = Math.max(tries, this.model.tries ?? 0);
  }

  async reload(tab: Owner): Promise<void> {
    await tab.page.reload();
  }

  async check(tab: Owner): Promise<void> {
    const games = (await tab.storedGames()).map((pgn) => pgn.replace(/\s+/g, " "));
    const facts = games.flatMap((pgn) => {
      const name = /"Added(\d)"/.exec(pgn)?.[1];
      const notes = (pgn.match(/note\d+/g) ?? []).map((note) => ` has ${note}`);
      const reviews = (pgn.match(/\[%portcullis/g) ?? []).map(() => " is reviewed");
      return name ? ["", ...notes, ...reviews].map((fact) => `game ${name}${fact}`) : [];
    });
    expect(facts.sort()).toEqual([...this.model.facts].sort());
    const played = games.filter((pgn) => pgn.includes('"Player"')).map((pgn) => pgn.match(/\b[a-h][36]\b/g)?.join(" "));
    expect([...this.model.lines].filter((line) => !played.some((moves) => moves?.startsWith(line)))).toEqual([]);
    expect(played).toEqual([...new Set(played)]);
    const tries = (await tab.storedDeck()).match(/(?<=tries=)\d+/g) ?? [];
    expect(tries.map(Number)).toEqual(this.model.tries ? [this.model.tries] : []);
    expect(await tab.shelf("listings")).toHaveLength(games.length);
  }
}

for (const seed of SEEDS) {
  test(`nothing is lost or doubled in order ${seed}`, async ({ page, owner }) => {
    await page.goto("");
    await owner.playWithAFriend();
    const tabs = [owner, await owner.openTab()];
    const world = new World(seed);
    const round = ["add", "add", "play", "play", "review", "drill", "save", "load", "reload"] as const;
    const actions = [...Array.from({ length: ROUNDS }, () => round).flat(), "clear" as const, "load" as const];
    while (actions.length > 0) {
      const [action = "save"] = actions.splice(world.below(actions.length), 1);
      const tab = world.below(tabs.length);
      await test.step(`${action} in tab ${tab}`, async () => {
        await tabs[tab]?.page.bringToFront();
        await world[action](tabs[tab] ?? owner);
        await expect(() => world.check(owner)).toPass({ intervals: [50, 100, 250], timeout: 60_000 });
      });
    }
  });
}
