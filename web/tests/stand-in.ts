// A stand-in for Lichess and Chess.com on the loopback address, and a host that serves the page pointed at it.

import { createHash } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { fileOf } from "../host.js";

const FOLDER = new URL("../../target/web/", import.meta.url).pathname;
const REAL_SITES = /https:\/\/(lichess\.org|api\.chess\.com)/g;

export interface SiteGame {
  /** Eight characters. */
  id: string;
  /** In milliseconds since 1970. */
  time: number;
  pgn: string;
  rules?: string;
}

/** A game with the tags that the sites give. The higher its `number`, the later it was played: one a day. */
export function siteGame(number: number, white: string, black: string, moves: string, control = "300+0"): SiteGame {
  const id = `game${String(number).padStart(4, "0")}`;
  const time = Date.UTC(2026, 2, number, 12, 30, 15, 500);
  const [date = "", clock = ""] = new Date(time).toISOString().replaceAll("-", ".").slice(0, 19).split("T");
  const tags = {
    ...{ Event: "Rated game", Site: `https://stand-in.invalid/${id}`, Date: date, White: white, Black: black },
    ...{ Result: moves.split(" ").at(-1), UTCDate: date, UTCTime: clock, WhiteElo: 1500, BlackElo: 1520 },
    TimeControl: control,
  };
  const lines = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return { id, time, pgn: `${lines.join("")}\n${moves}\n` };
}

export class StandIn {
  /** By the player's name in lower case. */
  readonly players = new Map<string, SiteGame[]>();
  readonly studies = new Map<string, string>();
  /** What the sites have been asked, in order. */
  readonly requests: IncomingMessage[] = [];
  /** The sites answer everything with this status. */
  status: number | undefined;
  /** Lichess's stream breaks in the middle of the game after so many. */
  cutAfter = Infinity;
  gamesPerSecond = 200;

  /** So many downloads of the engine break halfway. The next waits there for `engineGate`. */
  engineFailures = 0;
  engineGate: Promise<unknown> = Promise.resolve();
  /** Changing it publishes another build, whose body has it as an attribute. */
  version = "";
  /** Whether the host compresses with gzip, as public ones do, and how many bytes it has sent. */
  compresses = false;
  bytesServed = 0;

  private readonly host = createServer((request, response) => this.servePage(request, response));
  private readonly sites = createServer((request, response) => this.serveSites(request, response));

  async start(): Promise<this> {
    for (const server of [this.host, this.sites])
      await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
    return this;
  }

  stop(): void {
    for (const server of [this.host, this.sites]) server.close().closeAllConnections();
  }

  get pageAddress(): string {
    return `${originOf(this.host)}/`;
  }

  private async servePage(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const file = await fileOf(FOLDER, request.url);
    if (!file) return void response.writeHead(404).end();
    let body: Buffer = file.body;
    if (file.name === "index.html") {
      const page = String(body).replace(REAL_SITES, originOf(this.sites));
      body = Buffer.from(page.replace("<body>", `<body data-version="${this.version}">`));
    } else if (file.name === "offline.js") {
      body = Buffer.from(String(body).replace(/"[\da-f]{64}/, `$&${this.version}`));
    }
    const etag = `"${createHash("md5").update(body).digest("hex")}"`;
    if (request.headers["if-none-match"] === etag) return void response.writeHead(304).end();
    if (this.compresses) body = gzipSync(body);
    const encoding = this.compresses ? { "Content-Encoding": "gzip" } : {};
    response.writeHead(200, { "Content-Type": file.type, "Content-Length": body.length, ETag: etag, ...encoding });
    this.bytesServed += body.length;
    if (file.name !== "portcullis.wasm") return void response.end(body);
    await new Promise((sent) => response.write(body.subarray(0, body.length >> 1), sent));
    if (this.engineFailures-- > 0) return void response.destroy();
    await this.engineGate;
    response.end(body.subarray(body.length >> 1));
  }

  private async serveSites(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.requests.push(request);
    response.setHeader("Access-Control-Allow-Origin", "*");
    const { pathname, searchParams } = new URL(request.url ?? "", originOf(this.sites));
    const part = (pattern: RegExp) => pattern.exec(pathname)?.[1] ?? "";
    const onLichess = this.players.get(part(/^\/api\/games\/user\/(.+)$/).toLowerCase());
    const onChesscom = this.players.get(part(/^\/pub\/player\/(.+?)\/games\//));
    const game = [...this.players.values()].flat().find(({ id }) => id === part(/^\/game\/export\/(.+)$/));
    const text = game?.pgn ?? this.studies.get(part(/^\/api\/study\/(.+)\.pgn$/));
    if (this.status) response.writeHead(this.status).end();
    else if (onLichess) await this.stream(onLichess, searchParams, response);
    else if (onChesscom) response.end(JSON.stringify(archive(onChesscom, pathname, originOf(this.sites))));
    else response.writeHead(text ? 200 : 404).end(text);
  }

  private async stream(all: SiteGame[], query: URLSearchParams, response: ServerResponse): Promise<void> {
    const number = (name: string, otherwise: number) => Number(query.get(name) ?? otherwise);
    const games = all
      .filter(({ time, rules }) => time >= number("since", 0) && time <= number("until", Infinity) && !rules)
      .sort((one, other) => other.time - one.time)
      .slice(0, number("max", Infinity));
    for (const [index, { pgn }] of games.entries()) {
      response.write(pgn.slice(0, -12));
      await sleep(index === this.cutAfter ? 1000 : 1000 / this.gamesPerSecond);
      if (index === this.cutAfter) return void response.destroy();
      response.write(`${pgn.slice(-12)}\n\n`);
    }
    response.end();
  }
}

function originOf(server: Server): string {
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Chess.com's list of months, or the games of one. */
function archive(games: SiteGame[], path: string, origin: string): object {
  const monthOf = ({ time }: SiteGame) => new Date(time).toISOString().slice(0, 7).replace("-", "/");
  if (path.endsWith("/archives")) {
    return { archives: [...new Set(games.map(monthOf))].map((month) => origin + path.replace("archives", month)) };
  }
  const ofMonth = games.filter((game) => path.endsWith(monthOf(game)));
  return {
    games: ofMonth.map(({ pgn, time, rules = "chess" }) => ({ pgn, rules, end_time: Math.floor(time / 1000) + 600 })),
  };
}
