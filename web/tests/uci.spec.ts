// portcullis.js, under Node and in a worker.

import { execFileSync, spawn } from "node:child_process";
import { resolve as absolute } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "./user.ts";

const ENGINE = "../target/web/portcullis.js";

test("its bench counts the native nodes", () => {
  const nodes = (program: string, ...args: string[]) =>
    /(\d+) nodes/.exec(execFileSync(program, args, { input: "bench 7\n" }).toString())?.[1];
  expect(Number(nodes(process.execPath, ENGINE))).toBeGreaterThan(0);
  expect(nodes(process.execPath, ENGINE)).toBe(nodes("../target/debug/portcullis"));
});

test("every kind of search hears stop, and a perft hears quit", async () => {
  const engine = spawn(process.execPath, [ENGINE]);
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  const ask = async (commands: string, wanted: RegExp) => {
    engine.stdin.write(`${commands}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) if (wanted.test(line.value)) return;
    throw new Error(`it ended after ${commands}`);
  };
  const linger = () => new Promise((resolve) => setTimeout(resolve, 500));
  await ask("isready", /readyok/);
  for (const go of [
    "go infinite",
    "go mate 30",
    "go ponder depth 1",
    "setoption name Human Pace value true\ngo wtime 9999999",
  ]) {
    await ask(`${go}\nisready`, /readyok/);
    await linger();
    await ask("stop", /^bestmove [a-h]/);
  }
  engine.stdin.write("go perft 12\n");
  await linger();
  engine.stdin.write("quit\n");
  expect(await new Promise((resolve) => engine.on("exit", resolve))).toBe(0);
});

test("as a worker it hears stop, with no special headers", async ({ page }) => {
  await page.goto("#review");
  const last = await page.evaluate(() => {
    const engine = new Worker("portcullis.js");
    for (const line of ["uci", "position startpos moves e2e4", "go infinite"]) engine.postMessage(line);
    return new Promise((resolve) => {
      engine.onmessage = ({ data }) => {
        if (data.startsWith("info depth 9")) engine.postMessage("stop");
        if (data.startsWith("bestmove")) resolve(`${crossOriginIsolated} ${data}`);
      };
    });
  });
  expect(last).toMatch(/^false bestmove [a-h][78]/);
});

test("a worker takes its module's path from the fragment", async ({ page }) => {
  await page.context().route("**/js/hashed.js", (route) => route.fulfill({ path: ENGINE }));
  await page
    .context()
    .route("**/assets/e-1234.wasm", (route) => route.fulfill({ path: "../target/web/portcullis.wasm" }));
  await page.context().route("**/js/portcullis.wasm", (route) => route.abort());
  await page.goto("icon.svg");
  for (const fragment of ["/assets/e-1234.wasm", "%2Fassets%2Fe-1234.wasm,worker"]) {
    const answer = await page.evaluate((address) => {
      const engine = new Worker(address);
      engine.postMessage("isready");
      return new Promise((resolve) => {
        engine.onmessage = ({ data }) => resolve(data);
        engine.onerror = ({ message }) => resolve(message);
      });
    }, `/js/hashed.js#${fragment}`);
    expect(answer).toBe("readyok");
  }
});

test("under require and worker_threads it searches in a thread, and leaves standard input alone", () => {
  const program = `
    const { Worker } = require("node:worker_threads");
    const folder = ${JSON.stringify(absolute("../target/web"))};
    for (const engine of [require(folder)(), new Worker(require.resolve(folder))]) {
      engine.on("message", (line) => {
        if (line.startsWith("info depth 5")) engine.postMessage("stop");
        if (!line.startsWith("bestmove")) return;
        console.log(line);
        engine.postMessage("quit");
      });
      engine.postMessage("go infinite");
    }`;
  const said = execFileSync(process.execPath, ["-e", program], { input: "isready\n" }).toString();
  expect(said).toMatch(/^(bestmove [a-h][12].*\n){2}$/);
});

test("npm packs the engine without the page", () => {
  const [{ files }] = JSON.parse(
    execFileSync("npm", ["pack", "--dry-run", "--json"], { cwd: "../target/web" }).toString(),
  );
  const names = files.map((file: { path: string }) => file.path);
  expect(names).toEqual(expect.arrayContaining(["portcullis.js", "portcullis.wasm", "README.md"]));
  expect(names).not.toContain("index.html");
});
