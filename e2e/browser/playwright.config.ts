import { defineConfig } from "@playwright/test";
import { chromium, firefox } from "./harness/browsers";

export default defineConfig({
  testMatch: "*.spec.ts",
  globalSetup: "./harness/build.ts",
  workers: 1,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    locale: "en-GB",
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "chromium", use: chromium },
    {
      name: "firefox",
      use: firefox,
      testMatch: ["room-*.spec.ts", "computer.spec.ts"],
      grepInvert: [
        /a second press never lands/, // WebDriver cannot send the second half of a double click alone
        /players hear the game/, // without a sound card, Firefox starts no audio
        /four games at once/, // Firefox starts no drag and drop from WebDriver's mouse
      ],
    },
  ],
});
