// What tells a player that something happened at a table they may not be looking at.
import { effect, signal } from "@preact/signals";
import { capturedBy, turnedBy } from "../board/history";
import { shownName, shownNames } from "../board/points";
import { t } from "../lib/i18n";
import { PASS, type Snapshot } from "../wire.gen";
import { setCountdown } from "./countdown";
import { playSound, type Sound } from "./sounds";
import { faceOf } from "./state/byoyomi";
import { myNick } from "./state/self";
import { isPlayed, nextColour } from "./state/snapshot";
import type { OpenTable } from "./state/table";
import { anyGame, tableChanges, tables } from "./state/tables";
import { guidance } from "./table/guidance";
import { sideName, tableTitle } from "./words";

/** The latest sentences for screen readers. */
export const speech = signal<{ id: number; text: string }[]>([]);

let spoken = 0;

function say(text: string): void {
  speech.value = [...speech.value.slice(-3), { id: spoken++, text }];
}

/** A tenth of the game's time, within 10 and 30 seconds. */
export const lowTime = ({ settings }: Snapshot): number => Math.min(30_000, Math.max(10_000, settings.minutes * 6000));

function soundOf(table: OpenTable, before: Snapshot | undefined, after: Snapshot): Sound | undefined {
  if (table.mySeat.value < 0 || (table.byDays && !before)) return undefined;
  if (after.status === "playing" && before?.status !== "playing")
    return before || !isPlayed(after) ? "start" : undefined;
  if (!before) return undefined;
  if (before.status === "playing" && after.status !== "playing") return "end";
  const [was, is] = [before, after].map(({ seats }) => seats[1 - table.mySeat.value]);
  if (is && is.nick !== was?.nick) return "sit";
  if (after.status !== "playing") return is?.ready && !was?.ready ? "ready" : undefined;
  const added = after.moves.slice(before.moves.length);
  if (added.length > 1 && added.at(-1) === PASS) return "pass";
  return after.step !== before.step && before.turn !== myNick.value ? "move" : undefined;
}

function narrate(table: OpenTable, before: Snapshot, after: Snapshot): void {
  const sentences = table.moves.value.slice(before.moves.length).flatMap((move, index) => {
    // A pass has no colour of its own; after another move of the same action, it was forced.
    const colour = move.colour ?? (index === 0 ? nextColour(before) : undefined);
    const said = `${colour ? `${sideName(colour, after)}: ` : ""}${move.at === PASS ? t("room.pass") : shownName(move.at, after.layout)}.`;
    const points = shownNames(capturedBy(move), after.layout, ", ");
    const turned = turnedBy(move).join(", ");
    if (turned) return [said, t("room.speech.turned", { points: turned })];
    if (move.at === PASS && !colour) return []; // the guidance tells of it
    return points ? [said, t("room.speech.captured", { points })] : [said];
  });
  if (after.status === "playing" && after.moves.length < before.moves.length && after.code === before.code) {
    sentences.push(t("room.speech.taken-back", { move: after.moves.length }));
  }
  const offer = after.offers?.[before.offers?.length ?? 0];
  if (offer) sentences.push(t("room.speech.offered", { point: offer }));
  if (after.marking && `${after.dead}` !== `${before.dead}`) {
    const points = shownNames(after.dead ?? [], after.layout, ", ");
    sentences.push(points ? t("room.speech.dead", { points }) : t("room.speech.none-dead"));
  }
  const advice = guidance(after);
  if (sentences.length > 0 || advice !== guidance(before)) sentences.push(advice);
  if (sentences.length === 0) return;
  if (tables.value.length > 1) sentences.unshift(`${tableTitle(table)}.`);
  say(sentences.join(" "));
}

function noteComings(table: OpenTable, before: Snapshot, after: Snapshot): void {
  const [was = [], is = []] = [before.people, after.people];
  // In a crowd the list is cut short, and whoever moves up into it has not just come.
  const whole = was.length >= before.present;
  for (const nick of is) if (whole && !was.includes(nick)) table.chat.note(t("room.chat.came", { nick }));
  for (const nick of was) if (!is.includes(nick)) table.chat.note(t("room.chat.went", { nick }));
}

const lowTimeAlarms = new WeakMap<OpenTable, number>();

function setLowTimeAlarm(table: OpenTable): void {
  clearTimeout(lowTimeAlarms.get(table));
  const snapshot = table.snapshot.value;
  const wait = table.timeLeft(table.mySeat.value) - lowTime(snapshot);
  if (!snapshot.clocks || snapshot.settings.periods || !table.clockRuns(table.mySeat.value) || wait <= 0) return;
  lowTimeAlarms.set(
    table,
    setTimeout(() => tables.value.includes(table) && playSound("low"), wait),
  );
}

tableChanges.on(({ table, before, after }) => {
  const sound = soundOf(table, before, after);
  if (sound) playSound(sound);
  setLowTimeAlarm(table);
  setCountdown(table, () => {
    const { periods } = faceOf(after.settings, table.timeLeft(table.mySeat.value));
    say(t("room.clock.periods", { periods }));
  });
  if (!before) return;
  narrate(table, before, after);
  noteComings(table, before, after);
});

const plainTitle = document.title;
const hallName = document.querySelector<HTMLMetaElement>("meta[name=application-name]")?.content;

effect(() => {
  const waiting = tables.value.filter((table) => table.myTurn.value);
  const live = waiting.flatMap((table) => (table.byDays ? [] : table.number));
  const call = live.length > 0 ? t("room.title.turn", { tables: live.join(", ") }) : t("room.your-turn");
  document.title = waiting.length > 0 ? `● ${call} · ${hallName}` : plainTitle;
});

// The browser lets go of a wake lock whenever the page is hidden.
const visible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (visible.value = !document.hidden));

effect(() => {
  if (!anyGame.value || !visible.value || !("wakeLock" in navigator)) return undefined;
  const lock = navigator.wakeLock.request("screen").catch(() => undefined);
  return () => void lock.then((held) => held?.release());
});
