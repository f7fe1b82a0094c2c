import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../../target/web-benches",
  reporter: "list",
  workers: 1,
  timeout: 1_800_000,
  expect: { timeout: 600_000 },
  use: tests.use ?? {},
});
