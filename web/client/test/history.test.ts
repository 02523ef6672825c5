import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { boardAfter, capturedBy, movesOf } from "../src/board/history";
import type { Stone } from "../src/board/points";

const spell = (stones: Stone[]) => stones.map(({ at, colour, label = "" }) => `${colour[0]}${at}:${label}`).join(" ");

test("colours are the hall's, not alternate", () => {
  const moves = movesOf({ moves: ["a1", "a2", "pass", "pass", "a3"], stones: "ww..b" });
  deepEqual(spell(boardAfter("bc3 wc4", moves, true)), "bc3: wc4: wa1:1 wa2:2 ba3:5");
});

test("an earlier board has the stones that a later move took", () => {
  const moves = movesOf({ moves: ["j10", "k10", "a1", "l10", "m10", "k10"], stones: "bwbwb(-l10 -k10)w" });
  const after = (count: number) => spell(boardAfter(undefined, moves.slice(0, count)));
  deepEqual(after(0), "");
  deepEqual(after(4), "bj10: wk10: ba1: wl10:");
  deepEqual(after(5), "bj10: ba1: bm10:");
  deepEqual(after(6), "bj10: ba1: bm10: wk10:");
  deepEqual(moves.map(capturedBy), [[], [], [], [], ["l10", "k10"], []]);
});

test("a stone that changes colour keeps its number, and is no capture", () => {
  const moves = movesOf({ moves: ["c4", "b4", "end"], stones: "b(bd4)w(wc4).(-d4)" });
  deepEqual(spell(boardAfter("wd4", moves.slice(0, 2), true)), "bd4: wc4:1 wb4:2");
  deepEqual(moves.map(capturedBy), [[], [], ["d4"]]);
});
