// Drives Firefox or WebKit through WebDriver, since Playwright drives only its own builds of them.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";
import { expect } from "@playwright/test";

const PATIENCE = { timeout: 120_000, intervals: [200] };

export interface Browser {
  /** The command that starts its driver, less the port. */
  driver: string[];
  /** Given the port of its proxy. */
  capabilities(proxyPort: number): object;
}

async function listening(): Promise<[Server, number]> {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  return [server, (server.address() as AddressInfo).port];
}

export class Driver {
  private address = "";
  private process: ChildProcess | undefined;
  /** The browser's proxy for every address but the loopback one. It hangs up. */
  private deadEnd: Server | undefined;

  async start({ driver: [program = "", ...options], capabilities }: Browser): Promise<void> {
    const [[deadEnd, proxyPort], [spare, port]] = await Promise.all([listening(), listening()]);
    this.deadEnd = deadEnd;
    await once(spare.close(), "close");
    this.address = `http://127.0.0.1:${port}`;
    this.process = spawn(program, [...options, `--port=${port}`], { detached: true, stdio: "ignore" });
    await once(this.process, "spawn");
    await expect(() => this.send("GET", "/status")).toPass(PATIENCE);
    const nowhere = `127.0.0.1:${proxyPort}`;
    const proxy = { proxyType: "manual", httpProxy: nowhere, sslProxy: nowhere, noProxy: ["127.0.0.1"] };
    const request = { capabilities: { alwaysMatch: { ...capabilities(proxyPort), proxy } } };
    this.address += `/session/${(await this.send<{ sessionId: string }>("POST", "/session", request)).sessionId}`;
  }

  async stop(): Promise<void> {
    await this.send("DELETE", "").catch(() => {});
    // The driver's group has the browser and its display too.
    if (this.process?.pid) process.kill(-this.process.pid);
    this.deadEnd?.close();
  }

  async send<T>(method: string, path: string, body?: object): Promise<T> {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.address + path, { method, headers, body: body ? JSON.stringify(body) : null });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /** Waits until an element matches an XPath. */
  sees(xpath: string): Promise<void> {
    return expect(() => this.find(xpath)).toPass(PATIENCE);
  }

  click(xpath: string): Promise<void> {
    return expect(async () => this.send("POST", `${await this.find(xpath)}/click`, {})).toPass(PATIENCE);
  }

  private async find(xpath: string): Promise<string> {
    const element = await this.send<object>("POST", "/element", { using: "xpath", value: xpath });
    return `/element/${Object.values(element)[0]}`;
  }
}
