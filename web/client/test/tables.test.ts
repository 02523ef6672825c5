import { deepEqual } from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Refusal } from "../src/room/net/messages";
import { findTable, tables, view } from "../src/room/state/tables";
import { answer, asked, connection, greet, notices, pass, pulses, snapshot, tableEvents } from "./hall";

const FETCH = { op: "state", table: 1 };
const seq = () => findTable(1)?.snapshot.value.seq;

beforeEach(() => {
  tables.value = [];
  greet();
  tableEvents.emit(snapshot());
});

test("gaps are mended by one fetch, and by another if an event overtook it", async () => {
  tableEvents.emit({ table: 1, seq: 7, step: 3 });
  tableEvents.emit({ table: 1, seq: 8, step: 3 });
  deepEqual([seq(), asked()], [5, [FETCH]]);
  await answer(snapshot({ seq: 7 }));
  deepEqual([seq(), asked()], [7, [FETCH]]);
  await answer(snapshot({ seq: 8 }));
  deepEqual([seq(), asked()], [8, []]);
});

test("a pulse gives a lost last event away, and a refused fetch is tried again", async () => {
  pulses.emit({ seqs: { 1: 5 } });
  deepEqual(asked(), []);
  pulses.emit({ seqs: { 1: 6 } });
  await answer(new Refusal("rate-limited"));
  deepEqual(asked(), []);
  pass(2000);
  deepEqual(asked(), [FETCH]);
});

test("a greeting refetches a player's table, rejoins a watched game and drops the rest", () => {
  const seats = [{ nick: "bob" }, { nick: "cyd" }];
  tableEvents.emit(snapshot({ table: 2, seats }));
  tableEvents.emit(snapshot({ table: 3, seats, status: "over" }));
  greet([1]);
  deepEqual(asked(), [{ op: "join", table: 2 }, FETCH]);
  deepEqual([findTable(1)?.stale.value, findTable(3)], [true, undefined]);
});

test("leaving the last table shows the lobby", () => {
  deepEqual(view.value, 1);
  notices.emit({ type: "left", table: 1, reason: "left" });
  deepEqual([tables.value, view.value], [[], "lobby"]);
});

test("of tables that overtake the greeting, the most urgent comes to the front", async () => {
  tables.value = [];
  const states = [snapshot({ turn: "bob" }), snapshot({ table: 2 }), snapshot({ table: 3, status: "over" })];
  connection.value = "connecting";
  for (const state of states) tableEvents.emit(state);
  connection.value = "online";
  greet([1, 2]);
  for (const state of states) await answer(state);
  deepEqual([tables.value.length, view.value], [3, 2]);
});
