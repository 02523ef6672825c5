import type { Page } from "@playwright/test";
import { isFirefox, type Stroke, touchInFirefox } from "./bidi";

interface Device {
  sounds: string[];
  tones: number;
  wakeLocks: number;
  setHidden(hidden: boolean): void;
}

declare global {
  interface Window {
    device: Device;
  }
}

/**
 * Gives a page `window.device`, which notes sounds and wake locks and can put
 * the tab in the background. Playwright keeps every page in front, so this
 * follows Chromium's harshest policy itself: repeating and chained timers stop,
 * and the others take at least a second.
 */
export async function watchDevice(page: Page): Promise<void> {
  await page.addInitScript(() => {
    let hidden = false;
    let inTimer = false;
    const overdue: (() => void)[] = [];
    const { setTimeout: later, setInterval: every } = window;
    window.device = {
      sounds: [],
      tones: 0,
      wakeLocks: 0,
      setHidden(value) {
        hidden = value;
        document.dispatchEvent(new Event("visibilitychange"));
        if (!hidden) for (const run of overdue.splice(0)) run();
      },
    };
    Object.defineProperty(document, "hidden", { get: () => hidden });
    Object.assign(window, {
      setInterval: (run: () => void, delay: number) => every(() => hidden || run(), delay),
      setTimeout(run: () => void, delay = 0) {
        const chained = inTimer;
        const fire = () => {
          if (hidden && chained) overdue.push(run);
          else {
            inTimer = true;
            run();
            inTimer = false;
          }
        };
        return later(fire, hidden ? Math.max(delay, 1000) : delay);
      },
    });

    addEventListener("herna:sound", (event) => window.device.sounds.push((event as CustomEvent).detail));
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.device.tones++;
      start.call(this, when);
    };
    const request = async () => {
      window.device.wakeLocks++;
      return { release: async () => window.device.wakeLocks-- };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
}

export const setHidden = (page: Page, hidden: boolean): Promise<void> =>
  page.evaluate((value) => window.device.setHidden(value), hidden);

/** Draws strokes on a touch screen, all at once, with a finger each. */
export async function swipe(page: Page, fingers: Stroke[]): Promise<void> {
  if (isFirefox(page.context().browser())) await touchInFirefox(page, fingers);
  else {
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: fingers.map(({ from }) => from),
    });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers.map(({ to }) => to) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
}
