// Stands in for net/connection: a test plays the referee, and owns the time.
import { beforeEach, mock } from "node:test";
import { signal } from "@preact/signals";
import { emitter } from "../src/room/net/emitter";
import type { Command, TableEvent } from "../src/room/net/messages";
import type { LobbyNews, Notice, Pulse, Snapshot, Welcome } from "../src/wire.gen";

export const connection = signal("online");
export const welcomes = emitter<Welcome>();
export const tableEvents = emitter<TableEvent>();
export const notices = emitter<Notice>();
export const lobbyNews = emitter<LobbyNews>();
export const pulses = emitter<Pulse>();

const waiting: { command: Command; settle(answer: object): void }[] = [];

export const send = (command: Command): Promise<object> =>
  new Promise((resolve, reject) => {
    waiting.push({ command, settle: (answer) => (answer instanceof Error ? reject(answer) : resolve(answer)) });
  });

export const insist = send;

/** The commands that have had no answer. */
export const asked = (): Command[] => waiting.map(({ command }) => command);

/** Answers the oldest command, or refuses it with an error, and lets the client act on that. */
export async function answer(payload: object): Promise<void> {
  if ("seq" in payload) tableEvents.emit(payload as TableEvent);
  waiting.shift()?.settle(payload);
  await new Promise((resolve) => realTimeout(resolve));
}

const realTimeout = setTimeout;
let now = 0;
performance.now = () => now;

export function pass(milliseconds: number): void {
  now += milliseconds;
  mock.timers.tick(milliseconds);
}

beforeEach(() => {
  mock.reset();
  mock.timers.enable({ apis: ["setTimeout"] });
  waiting.length = 0;
  connection.value = "online";
});

export const greet = (tables: number[] = []): void => welcomes.emit({ nick: "ann", kind: "", prefs: {}, tables, now });

/** Table 1, where Ann has Black and is to make the third move. */
export const snapshot = (changes: Partial<Snapshot> = {}): Snapshot => ({
  table: 1,
  seq: 5,
  step: 3,
  full: true,
  status: "playing",
  settings: { game: "any", opening: "none", minutes: 1, increment: 0, rated: false },
  size: 15,
  seats: [{ nick: "ann" }, { nick: "bob" }],
  present: 2,
  moves: ["h8", "h9"],
  stones: "bw",
  turn: "ann",
  clocks: [50_000, 40_000],
  ...changes,
});
