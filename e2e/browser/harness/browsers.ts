import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Project } from "@playwright/test";

function onPath(...names: string[]): string {
  const path = names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((each) => existsSync(each));
  if (!path) throw new Error(`None of ${names.join(", ")} is on PATH; \`make test\` installs one.`);
  return path;
}

export const chromium: Project["use"] = {
  launchOptions: {
    // The headless shell is the same engine, without a browser's own windows to draw for every player.
    executablePath: onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu"],
  },
};

/** The system's own Firefox, driven through WebDriver BiDi. Playwright's profile already turns off updates and telemetry. */
export const firefox: Project["use"] = {
  browserName: "firefox",
  channel: "moz-firefox",
  // Here a screenshot adds an inline style, which breaks the content security policy.
  screenshot: "off",
  launchOptions: {
    executablePath: onPath("firefox-esr", "firefox"),
    firefoxUserPrefs: {
      // Halls are reached by address, so without names and proxies nothing leaves the machine.
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "dom.push.connection.enabled": false,
      // Firefox 153 crashes when both axe and Playwright read an element's ariaLabelledByElements. Herna never does.
      "accessibility.ARIAElementReflection.enabled": false,
    },
  },
};
