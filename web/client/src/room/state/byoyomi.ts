import type { TimeControl } from "../../wire.gen";

/** The end of a clock's time that is periods of byo-yomi, in milliseconds. */
export const overtime = ({ periods = 0, period = 0 }: TimeControl): number => periods * period * 1000;

export interface Face {
  /** The main time, or what is left of the running period. */
  shown: number;
  /** The running one included. */
  periods: number;
  inByoyomi: boolean;
}

/** Reads a clock, which holds all the time until its flag falls, as players do. */
export function faceOf(time: TimeControl, left: number): Face {
  const { periods = 0, period = 0 } = time;
  if (!periods || left > overtime(time)) return { shown: left - overtime(time), periods, inByoyomi: false };
  const whole = Math.max(0, Math.ceil(left / (period * 1000)) - 1);
  return { shown: left - whole * period * 1000, periods: whole + 1, inByoyomi: true };
}

export interface Call {
  /** How long from now. */
  after: number;
  sound: "period" | "count" | "hurry";
}

/** What a running clock calls out: each period's beginning, and its last seconds, at most ten and at most half of it. */
export function callsOf(time: TimeControl, left: number): Call[] {
  const { periods = 0, period = 0 } = time;
  const calls: Call[] = [];
  for (let kept = 0; kept < periods; kept++) {
    const ends = left - kept * period * 1000;
    calls.push({ after: ends - period * 1000, sound: "period" });
    for (let second = 1; second <= Math.min(10, Math.ceil(period / 2)); second++)
      calls.push({ after: ends - second * 1000, sound: second > 3 ? "count" : "hurry" });
  }
  return calls.filter(({ after }) => after > 0).sort((a, b) => a.after - b.after);
}
