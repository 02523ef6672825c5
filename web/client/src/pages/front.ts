// Keeps the front page up to date: its live game, seeks, who is online, and what waits for a member.

const EVERY_MS = 2000;
// A page left open and untouched stops asking.
const IDLE_MS = 10 * 60_000;
// What is a member's own costs more to ask for.
const DESK_EVERY = 5;
// One lost request is no outage.
const FAILURES_BORNE = 1;

const hero = document.querySelector(".hero") as HTMLElement;
let failures = 0;
let refreshes = 0;
let lastActive = Date.now();
for (const activity of ["pointermove", "keydown", "focus"]) {
  addEventListener(activity, () => {
    lastActive = Date.now();
  });
}

async function refresh(): Promise<void> {
  const address = ++refreshes % DESK_EVERY ? "/live" : "/live?desk";
  const response = await fetch(address, { credentials: "same-origin", signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of fresh.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(part.id);
    // Replacing what has the focus would throw a keyboard user back to the top.
    if (shown && !shown.isEqualNode(part) && !shown.contains(document.activeElement)) shown.replaceWith(part);
  }
}

async function tick(): Promise<void> {
  if (Date.now() - lastActive >= IDLE_MS) {
    hero.dataset.stale = "idle";
  } else if (!document.hidden) {
    try {
      await refresh();
      failures = 0;
      delete hero.dataset.stale;
    } catch {
      if (++failures > FAILURES_BORNE) hero.dataset.stale = "unreachable";
    }
  }
  setTimeout(tick, EVERY_MS);
}

setTimeout(tick, EVERY_MS);

export {};
