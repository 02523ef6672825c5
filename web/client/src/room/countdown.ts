// Byo-yomi, counted aloud for the player whose clock runs.
import { playSound } from "./sounds";
import { callsOf } from "./state/byoyomi";
import { self } from "./state/self";
import type { OpenTable } from "./state/table";
import { tables } from "./state/tables";

const timers = new WeakMap<OpenTable, number[]>();

/** Sets every call at once, since a hidden page delays a timer that another has set by up to a minute. */
export function setCountdown(table: OpenTable, onPeriod: () => void): void {
  for (const timer of timers.get(table) ?? []) clearTimeout(timer);
  const seat = table.mySeat.value;
  const calls = table.clockRuns(seat) ? callsOf(table.snapshot.value.settings, table.timeLeft(seat)) : [];
  timers.set(
    table,
    calls.map(({ after, sound }) =>
      setTimeout(() => {
        if (!tables.value.includes(table) || table.clockInDoubt(seat)) return;
        if (sound === "period") onPeriod();
        if (!self.value.prefs.noCountdown) playSound(sound);
      }, Math.ceil(after) + 1),
    ),
  );
}
