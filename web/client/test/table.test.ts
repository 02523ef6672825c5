import { deepEqual } from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Refusal } from "../src/room/net/messages";
import { isOpen, nextColour } from "../src/room/state/snapshot";
import { OpenTable } from "../src/room/state/table";
import { answer, asked, connection, greet, pass, snapshot } from "./hall";

const THIRD_MOVE = { table: 1, seq: 6, step: 4, add: ["i8"], put: "b", turn: "bob", clocks: [45_000, 40_000] };

let table: OpenTable;
const played = () => table.moves.value.map(({ at, colour }) => `${colour} ${at}`).join(", ");

beforeEach(() => {
  greet();
  table = new OpenTable(snapshot());
});

test("an event appends, replaces and removes, and counts once", () => {
  table.apply({ ...THIRD_MOVE, paused: "outage" });
  deepEqual(table.apply(THIRD_MOVE), true);
  deepEqual(played(), "black h8, white h9, black i8");
  table.apply(JSON.parse('{"table":1,"seq":7,"step":4,"paused":null}'));
  deepEqual(["paused" in table.snapshot.value, table.snapshot.value.turn], [false, "bob"]);
});

test("a gap changes nothing, unless the event's base bridges it", () => {
  deepEqual([table.apply({ ...THIRD_MOVE, seq: 8 }), played()], [false, "black h8, white h9"]);
  deepEqual([table.apply({ ...THIRD_MOVE, seq: 8, base: 5 }), table.snapshot.value.seq], [true, 8]);
});

test("an older snapshot is ignored, except after a new greeting", () => {
  const older = snapshot({ seq: 1, moves: ["a1"], stones: "b" });
  table.apply(older);
  deepEqual(played(), "black h8, white h9");
  table.stale.value = true;
  deepEqual(table.apply(THIRD_MOVE), false);
  table.apply(older);
  deepEqual([played(), table.stale.value], ["black a1", false]);
});

test("browsing outlasts a move, but not a take-back", () => {
  table.browsing.value = 1;
  table.apply(THIRD_MOVE);
  deepEqual(table.browsing.value, 1);
  table.apply({ table: 1, seq: 7, step: 5, moves: ["h8"], stones: "b" });
  deepEqual([table.browsing.value, played()], [undefined, "black h8"]);
});

test("a move is pending, alone, until the step changes", () => {
  const move = { op: "move", table: 1, step: 3, at: "i8" };
  table.act("move", { at: "i8" });
  table.act("move", { at: "j8" });
  table.apply({ table: 1, seq: 6, step: 3, present: 3 });
  deepEqual([asked(), table.pending.value], [[move], move]);
  table.apply({ ...THIRD_MOVE, seq: 7 });
  deepEqual(table.pending.value, undefined);
});

test("a move refused as stale is withdrawn and explained, and the table fetched", async () => {
  table.act("move", { at: "i8" });
  await answer(new Refusal("stale-step"));
  deepEqual([table.pending.value, !!table.remark.value, asked()], [undefined, true, [{ op: "state", table: 1 }]]);
  pass(4000);
  deepEqual(table.remark.value, "");
});

test("only the decider's clock runs, and none in a pause", () => {
  const left = () => [table.timeLeft(0), table.timeLeft(1)];
  pass(3000);
  deepEqual(left(), [47_000, 40_000]);
  table.apply({ ...THIRD_MOVE, paused: "arbiter" });
  pass(3000);
  deepEqual(left(), [45_000, 40_000]);
});

test("clocks are in doubt from a lost connection until the next snapshot", () => {
  const doubts = () => [table.clockInDoubt(0), table.clockInDoubt(1)];
  connection.value = "lost";
  deepEqual(doubts(), [true, true]);
  connection.value = "online";
  table.stale.value = true;
  deepEqual(doubts(), [true, true]);
  table.apply(snapshot());
  deepEqual(doubts(), [false, false]);
});

test("only the referee says that time is up", () => {
  pass(50_000);
  deepEqual([table.clockInDoubt(0), table.clockInDoubt(1)], [true, false]);
  table.apply({ table: 1, seq: 6, step: 4, status: "over", black: "ann", white: "bob", clocks: [0, 40_000] });
  deepEqual([table.clockInDoubt(0), table.timeLeft(0)], [false, 0]);
});

test("the next stone is the decider's own, unless the prompt names a colour", () => {
  const changes = [{}, { blackSeat: 1 }, { turn: "bob" }, { prompt: { op: "move", colour: "white" } }];
  deepEqual(changes.map(snapshot).map(nextColour), ["black", "white", "white", "white"]);
});

test("the prompt says which points are open", () => {
  const open = (limits: object) =>
    ["a1", "a2", "h8"].filter((at) => isOpen(snapshot({ prompt: { op: "move", ...limits } }), at, at !== "h8"));
  deepEqual(open({}), ["a1", "a2"]);
  deepEqual(open({ closed: ["a1"] }), ["a2"]);
  deepEqual(open({ only: ["a1", "h8"] }), ["a1", "h8"]);
});
