import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { Glances } from "../src/room/state/glances";

test("a move is reported only just after the window was hidden at its own step", () => {
  const glances = new Glances();
  deepEqual(glances.justBack(4, 0), false);
  glances.hid(4);
  glances.shown(60_000);
  deepEqual(glances.justBack(4, 70_000), true);
  deepEqual(glances.justBack(4, 70_001), false);
  deepEqual(glances.justBack(6, 61_000), false);
  glances.hid(4);
  glances.shown(90_000);
  deepEqual(glances.justBack(4, 91_000), true);
});
