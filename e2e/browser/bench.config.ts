import { defineConfig } from "@playwright/test";
import { chromium } from "./harness/browsers";
import tests from "./playwright.config";

// Measurements, which the tests leave out: npx playwright test -c bench.config.ts
export default defineConfig({ ...tests, testMatch: "*.bench.ts", projects: [{ use: chromium }] });
