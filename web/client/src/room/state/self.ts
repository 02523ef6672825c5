import { computed, signal } from "@preact/signals";
import type { Prefs, Self } from "../../wire.gen";
import { lobbyNews, notices, pulses, send, welcomes } from "../net/connection";
import type { Command } from "../net/messages";
import { attempt } from "./toasts";

export const self = signal<Self>({ nick: "", kind: "", prefs: {} });
export const myNick = computed(() => self.value.nick);
export const isGuest = computed(() => self.value.kind === "guest");
export const look = computed(() => self.value.prefs.look || "wood");

/** Rises with each greeting by a referee, after which anything subscribed to must be asked for again. */
export const greetings = signal(0);

/** The hall's database is unavailable, and nobody can play. */
export const hallPaused = signal(false);

let serverOffset = Date.now() - performance.now();

/** The server's time in milliseconds since 1970, whatever the device's clock says. */
export const serverNow = (): number => serverOffset + performance.now();

/** Sends a command that is answered with our own account. */
export const updateSelf = (command: Command): Promise<Self> => send<Self>(command, (answer) => (self.value = answer));

export async function changePrefs(change: Prefs): Promise<void> {
  const before = self.value.prefs;
  const prefs = { ...before, ...change };
  self.value = { ...self.value, prefs };
  if (!(await attempt(() => send({ op: "prefs", prefs })))) self.value = { ...self.value, prefs: before };
}

let gameInFront: number | undefined;

function reportFocus(): void {
  send({ op: "focus", hidden: document.hidden, table: gameInFront })
    .then(() => gameInFront && document.dispatchEvent(new Event("noticeread")))
    .catch(() => {});
}

/** Tells the referee which game by days is on view, if any, since notices are for the others. */
export function turnTo(table?: number): void {
  if (table === gameInFront) return;
  gameInFront = table;
  reportFocus();
}

document.addEventListener("visibilitychange", reportFocus);

welcomes.on((welcome) => {
  serverOffset = welcome.now - performance.now();
  self.value = welcome;
  hallPaused.value = false;
  greetings.value++;
  if (document.hidden) reportFocus();
});

lobbyNews.on((news) => {
  serverOffset = news.now - performance.now();
  hallPaused.value = !!news.paused;
});

pulses.on((pulse) => {
  hallPaused.value = !!pulse.paused;
});

notices.on((notice) => {
  if (notice.self) self.value = notice.self;
  if (notice.type === "paused" || notice.type === "resumed") hallPaused.value = notice.type === "paused";
});
