import { defineConfig } from "@playwright/test";
import benches from "../benches/playwright.config.ts";

export default defineConfig(benches, { testMatch: "*.pictures.ts" });
