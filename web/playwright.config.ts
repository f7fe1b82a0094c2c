import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = Number(process.env.PORT ?? 8163);
const folders = process.env.PATH?.split(delimiter) ?? [];
const browsers = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"];
/** The browser can reach the loopback address, and nothing else. */
const CONFINED = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web-tests",
  reporter: "list",
  workers: 1,
  // These bound a hang, on however slow a machine. No test is of speed.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  webServer: { command: `node serve.js ../target/web ${PORT}`, url: `http://127.0.0.1:${PORT}/` },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1280, height: 800 },
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: browsers.find((path) => existsSync(path)),
      args: ["--no-first-run", ...CONFINED, ...QUIET.map((feature) => `--disable-${feature}`)],
    },
  },
});
