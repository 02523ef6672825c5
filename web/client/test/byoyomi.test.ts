import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { callsOf, faceOf } from "../src/room/state/byoyomi";

const time = { minutes: 1, increment: 0, periods: 2, period: 8 };

test("a clock shows its main time, and then the running period", () => {
  deepEqual(faceOf(time, 76_000), { shown: 60_000, periods: 2, inByoyomi: false });
  deepEqual(faceOf(time, 16_000), { shown: 8000, periods: 2, inByoyomi: true });
  deepEqual(faceOf(time, 8000), { shown: 8000, periods: 1, inByoyomi: true });
  deepEqual(faceOf(time, 0), { shown: 0, periods: 1, inByoyomi: true });
  deepEqual(faceOf({ minutes: 1, increment: 0 }, 0), { shown: 0, periods: 0, inByoyomi: false });
});

test("each period is called, and its last seconds are counted", () => {
  const calls = (left: number) => callsOf(time, left).map(({ after, sound }) => `${after / 1000} ${sound}`);
  deepEqual(calls(17_000).slice(0, 6), ["1 period", "5 count", "6 hurry", "7 hurry", "8 hurry", "9 period"]);
  deepEqual(calls(8000), ["4 count", "5 hurry", "6 hurry", "7 hurry"]);
});
