// The form that fetches games by a name or a link, and the players whose games it has fetched.

import { button, type Child, fill, html } from "../board/dom.ts";
import { type Account, accounts, fetchGames, forget } from "./accounts.ts";
import { checkbox, coalesced, select } from "./inputs.ts";
import { Intake } from "./intake.ts";
import { counted } from "./notices.ts";
import { Progress } from "./progress.ts";
import { fetchLink, isLink, playerOf, SITES, type Site } from "./sites.ts";
import { watch } from "./storage.ts";
import { isOwnName, setOwnName } from "./user-names.ts";

export class FetchForm {
  private readonly site = select("Site", Object.entries(SITES), "lichess", () => this.guessWhose());
  private readonly name = html("input", {
    "aria-label": "Username or link",
    placeholder: "Username or link",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  private readonly isOwn = checkbox("These are my own games");
  private readonly players = html("ul", { class: "accounts" });
  private readonly progress = new Progress(() => this.call?.abort());
  private readonly form = html(
    "form",
    { class: "fetch" },
    this.site,
    this.name,
    html("button", { class: "main" }, "Fetch"),
    this.isOwn.label,
  );
  readonly element = html("div", { class: "stack" }, this.form, this.players, this.progress.element);
  private known: Account[] = [];
  private call: AbortController | undefined;

  /** `takeLinked` is given what a link has brought. */
  constructor(
    private readonly say: (...children: Child[]) => void,
    private readonly takeLinked: (intake: Intake) => void,
  ) {
    this.name.oninput = () => this.guessWhose();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      void this.submit(this.name.value.trim());
    };
    this.guessWhose();
    watch("settings", () => this.element.isConnected && this.refresh());
  }

  readonly refresh = coalesced(async () => {
    const known = await accounts();
    const names = (list: Account[]) => list.map(({ site, name }) => `${site} ${name}`).join();
    if (names(known) !== names(this.known)) fill(this.players, ...known.map((account) => this.player(account)));
    this.known = known;
  });

  /** A user's first name on a site is most likely their own, and a second one an opponent's. */
  private guessWhose(): void {
    const text = this.name.value.trim();
    const { site, name } = playerOf(text) ?? { site: this.site.value, name: text };
    const hasAccount = this.known.some((account) => account.site === site && isOwnName(account.name));
    this.isOwn.label.hidden = !name || isLink(name);
    this.isOwn.box.checked = isOwnName(name) || !hasAccount;
  }

  private player(account: Account): HTMLElement {
    const whose = `${account.name} on ${SITES[account.site]}`;
    return html(
      "li",
      {},
      html("span", {}, html("b", {}, account.name), html("span", { class: "faint details" }, SITES[account.site])),
      button("New games", () => this.fetch(account, "newer"), { "aria-label": `New games of ${whose}` }),
      button("Older", () => this.fetch(account, "older"), { "aria-label": `Older games of ${whose}` }),
      button("✕", () => forget(account), {
        "aria-label": `Forget ${whose}`,
        title: "Forget the name. The games stay.",
      }),
    );
  }

  private async submit(text: string): Promise<void> {
    if (!text) return this.say(html("p", { class: "fault" }, "Type your name on the site, or paste a Lichess link."));
    const player =
      playerOf(text) ?? (isLink(text) ? undefined : { site: this.site.value as Site, name: text.replace(/^@/, "") });
    const intake = await (player ? this.fetch(player, "newer", this.isOwn.box.checked) : this.follow(text));
    if (intake?.faults.length !== 0) return;
    this.name.value = "";
    this.guessWhose();
  }

  private async follow(link: string): Promise<Intake | undefined> {
    const intake = await this.calling("Fetching from Lichess", async (intake, cancel) => {
      await intake.takeText(await fetchLink(link, cancel));
    });
    if (intake) this.takeLinked(intake);
    return intake;
  }

  private async fetch(account: Account, which: "newer" | "older", isOwn?: boolean): Promise<Intake | undefined> {
    const title = `Fetching from ${SITES[account.site]}`;
    const intake = await this.calling(title, async (intake, cancel) => {
      // A name is taken for the user's own only once the site has shown that it exists.
      let naming: Promise<void> | undefined;
      const settleName = () => {
        if (isOwn !== undefined) naming ??= setOwnName(account.name, isOwn);
        return naming;
      };
      intake.onGrowth = () => {
        this.progress.show(`${title}: ${counted(intake.gameCount, "game")}`);
        void settleName();
      };
      await fetchGames(account, which, intake, cancel);
      await settleName();
    });
    if (!intake) return;
    const [hasGames, hasFailed] = [intake.gameCount > 0, intake.faults.length > 0];
    const report = `#report${isOwnName(account.name) ? "" : `/${encodeURIComponent(account.name)}`}`;
    this.say(
      ...intake.summary("games"),
      !hasGames && !hasFailed && html("p", {}, `${account.name} has no ${which === "newer" ? "new" : "older"} games.`),
      !hasGames &&
        !hasFailed &&
        html("p", { class: "faint" }, "To fetch deleted games again, first forget the name with ✕."),
      hasGames && hasFailed && html("p", {}, "The games that arrived are kept."),
      hasGames && html("p", {}, html("a", { href: report }, "See the report on these games")),
    );
    return intake;
  }

  /** A second press does nothing while a call is under way. */
  private async calling(title: string, work: (intake: Intake, cancel: AbortSignal) => Promise<void>) {
    if (this.call) return undefined;
    const [intake, call] = [new Intake(), new AbortController()];
    this.call = call;
    this.say();
    this.progress.show(title);
    await work(intake, call.signal).catch((error) => intake.complain(call.signal.aborted ? "you cancelled it" : error));
    this.progress.hide();
    this.call = undefined;
    return intake;
  }
}
