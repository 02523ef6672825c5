// The games on offer: other people's seeks, and this person's challenges.
import { signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import type { Challenged, ChallengeRow, Challenges, Seeks, Settings } from "../../wire.gen";
import { config } from "../config";
import { notices, send, welcomes } from "../net/connection";
import { Refusal } from "../net/messages";
import { callSite } from "../net/site";
import { playSound } from "../sounds";
import { self, updateSelf } from "../state/self";
import { againstComputer } from "../state/snapshot";
import { anyGame, tableChanges } from "../state/tables";
import { attempt, dismiss, toast, toasts } from "../state/toasts";
import { describeGame, describeTerms } from "../words";

const RETRY_MS = 10_000;

export const seeks = signal<Seeks>({ type: "seeks" });
/** Absent until the site has answered, and for guests. */
export const challenges = signal<Challenges | undefined>(undefined);

/** Leaves for another address of the room, unless that would cut off a running game. */
function goTo(query: Record<string, string>, text: string): void {
  const address = `/play?${new URLSearchParams(query)}`;
  if (!anyGame.value) location.assign(address);
  else toast({ text, action: { label: t("room.challenge.open"), run: () => open(address) }, seconds: 30 });
}

const openGame = (code: string, room = config.room) => goTo({ room, visit: code }, t("room.challenge.begun"));

async function ask(op: string, fields: object): Promise<void> {
  const { code, state, room } = await send<Challenged>({ op, ...fields }, () => {});
  if (state === "waiting") toast({ text: t("room.challenge.away"), seconds: 12 });
  if (room) openGame(code, room);
  else refresh();
}

export const seek = (settings: Settings): Promise<unknown> =>
  settings.days ? ask("seek", settings) : updateSelf({ op: "seek", ...settings });

export const challenge = (nick: string, settings: Settings) => ask("challenge", { ...settings, nick });

/** The codes being taken or ended, so that a second tap does nothing. */
export const busy = signal<string[]>([]);

async function once(code: string, action: () => Promise<unknown>): Promise<void> {
  if (busy.value.includes(code)) return;
  busy.value = [...busy.value, code];
  if (!(await attempt(action))) refresh();
  busy.value = busy.value.filter((other) => other !== code);
}

export const take = (code: string) =>
  once(code, () =>
    ask("take", { code }).catch((error) => {
      if (!(error instanceof Refusal && error.room)) throw error;
      goTo({ room: error.room, take: code }, t("room.challenge.elsewhere"));
    }),
  );

/** Declines a challenge, or withdraws one. */
export const end = (code: string) => once(code, () => load("DELETE", `challenges/${code}`));

let asked = 0;
let retry: number | undefined;

async function load(method: string, path: string): Promise<void> {
  const turn = ++asked;
  const now = await callSite<Challenges>(method, path);
  if (turn !== asked) return;
  if (challenges.value) announce(challenges.value, now);
  challenges.value = now;
}

function refresh(): void {
  clearTimeout(retry);
  if (self.value.kind !== "member") return;
  load("GET", "challenges").catch((error) => {
    if (error.code !== "not-authenticated") retry = setTimeout(refresh, RETRY_MS);
  });
}

const has = (rows: ChallengeRow[], code?: string) => rows.some((row) => row.code === code);

function announce(before: Challenges, now: Challenges): void {
  for (const shown of toasts.value)
    if (has(before.received, shown.key) && !has(now.received, shown.key)) dismiss(shown);
  for (const row of now.received.filter(({ code }) => !has(before.received, code))) {
    playSound("sit");
    toast({
      key: row.code,
      text: t(row.accepted ? "room.challenge.waits" : "room.challenge.from", { nick: row.nick ?? "" }),
      detail: `${describeTerms(row)} · ${describeGame(row)}`, // a phone cuts the end off
      action: { label: t(row.accepted ? "room.challenge.play" : "room.challenge.accept"), run: () => take(row.code) },
      seconds: 30,
    });
  }
  for (const row of now.answered.filter(({ code }) => !has(before.answered, code))) {
    const { code, room, state, days, reason, nick = "" } = row;
    const action = { label: t("room.challenge.open"), run: () => openGame(code, room) };
    if (reason) toast({ text: `${t("room.challenge.declined", { nick })} ${t(`room.error.${reason}`)}`, seconds: 12 });
    else if (state === "declined") toast({ text: t("room.challenge.declined", { nick }) });
    else if (days) toast({ text: t("room.challenge.taken", { nick }), action, seconds: 30 });
  }
}

welcomes.on(() => queueMicrotask(refresh));

notices.on((notice) => {
  if (notice.type === "seeks") seeks.value = notice as Seeks;
  if (notice.type === "challenges") refresh();
});

tableChanges.on(({ before, after }) => {
  if (!before && self.value.seeking && againstComputer(after)) toast({ text: t("room.seeks.goes-on") });
});
