import { batch, computed, signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import type { Pulse, Settings, Snapshot } from "../../wire.gen";
import { connection, notices, pulses, send, tableEvents, welcomes } from "../net/connection";
import { emitter } from "../net/emitter";
import { isRefusal, type TableEvent } from "../net/messages";
import { OpenTable } from "./table";
import { attempt, toast } from "./toasts";

/** The open tables, in the order that they are laid out in. */
export const tables = signal<OpenTable[]>([]);

/** What is on view: the lobby, the tables with this one in front, or a tab that an extension added. */
export const view = signal<"lobby" | number | (string & {})>("lobby");

export const maximised = signal(false);

/** This person is playing a live game. */
export const anyGame = computed(() => tables.value.some((table) => table.playing.value && !table.byDays));

/** The tables that share the screen. A game by days is shown alone. */
export const tiles = computed(() => tables.value.filter((table) => !table.minimised.value && !table.byDays));

/** Tells of each change to a table; `before` is absent when the table is new to this tab. */
export const tableChanges = emitter<{ table: OpenTable; before?: Snapshot; after: Snapshot }>();

export const findTable = (number?: number): OpenTable | undefined =>
  tables.value.find((table) => table.number === number);

export function showLobby(): void {
  view.value = "lobby";
}

/** Brings a table to the front, joining it first if need be. */
export async function showTable(number: number, key?: string): Promise<void> {
  if (key || !findTable(number)) await attempt(() => send({ op: "join", table: number, key }));
  const table = findTable(number);
  if (table) bringForward(table);
}

/** Opens a table and sits down at it. */
export async function openTable(settings: Settings): Promise<OpenTable | undefined> {
  const table = findTable((await send({ op: "open", ...settings })).table);
  await table?.command("sit");
  return table;
}

/** The table goes when the referee's answer, a `left` notice, arrives. */
export const leaveTable = (table: OpenTable): Promise<boolean> => table.command("leave");

export function minimise(table: OpenTable): void {
  batch(() => {
    table.minimised.value = true;
    lookAwayFrom(table);
  });
}

export function swapPlaces(a: OpenTable, b: OpenTable): void {
  tables.value = tables.value.map((table) => (table === a ? b : table === b ? a : table));
}

function bringForward(table: OpenTable): void {
  batch(() => {
    table.minimised.value = false;
    view.value = table.number;
  });
}

function lookAwayFrom(table: OpenTable): void {
  if (view.value !== table.number) return;
  maximised.value = false;
  view.value = tiles.value.find((other) => other !== table)?.number ?? "lobby";
}

function remove(table: OpenTable): void {
  batch(() => {
    lookAwayFrom(table);
    tables.value = tables.value.filter((other) => other !== table);
  });
}

const inLiveView = () => tiles.value.find(({ number }) => number === view.value);

function urgency({ myTurn, playing, snapshot }: OpenTable): number {
  if (playing.value) return myTurn.value ? 3 : 2;
  return snapshot.value.status === "over" ? 0 : 1;
}

function add(event: TableEvent): void {
  const table = new OpenTable(event);
  batch(() => {
    tables.value = [...tables.value, table];
    // After a reload the tables come in one by one, and the most urgent stays in front.
    const restored = restoring.delete(table.number);
    // A game by days comes forward only in the tab that asks for it.
    if (table.byDays) return;
    // Nor does a finished game cover the tab that the address asked for.
    if (event.status === "over" && typeof view.value === "string" && view.value !== "lobby") return;
    const front = inLiveView();
    if (!restored || !front || urgency(table) > urgency(front)) bringForward(table);
  });
  if (event.seq <= (leftAt.get(table.number) ?? -1)) dropIfLeft(table);
  tableChanges.emit({ table, after: table.snapshot.value });
}

const restoring = new Set<number>();
/** The tables being fetched, each with the highest `seq` heard of meanwhile: events can overtake the answer. */
const fetching = new Map<number, number>();

async function fetchState(number: number, op = "state"): Promise<void> {
  if (fetching.has(number)) return;
  fetching.set(number, 0);
  let overtaken = false;
  try {
    const known = findTable(number);
    await send(known?.byDays ? { op: "visit", code: known.snapshot.value.code } : { op, table: number });
    overtaken = (findTable(number)?.snapshot.value.seq ?? Infinity) < (fetching.get(number) ?? 0);
  } catch (error) {
    const table = findTable(number);
    if (isRefusal(error, "offline")) return;
    if (isRefusal(error, "rate-limited", "paused")) setTimeout(() => fetchState(number, op), 2000);
    else if (table) lose(table, "closed");
    else restoring.delete(number);
  } finally {
    fetching.delete(number);
  }
  if (overtaken) await fetchState(number);
}

/** The `seq` at which each table number was last left. */
const leftAt = new Map<number, number>();

/**
 * A spectator's snapshot waits behind other traffic, so `left` can overtake it. It then looks like
 * the first of a new table with the same number, and only the referee can tell the two apart.
 */
function dropIfLeft(table: OpenTable): void {
  send<Pulse>({ op: "ping" }, ({ seqs = {}, paused }) => {
    if (!paused && !(table.number in seqs) && findTable(table.number) === table) remove(table);
  }).catch(() => {});
}

function lose(table: OpenTable, reason: string): void {
  const unnoticed = table.byDays && view.value !== table.number;
  remove(table);
  if (reason === "left" || unnoticed) return;
  const { code } = table.snapshot.value;
  const action = code ? { label: t("room.game.page"), run: () => open(`/games/${code}`) } : undefined;
  const text = table.byDays ? "correspondence.closed" : `room.table.${reason === "kicked" ? "kicked" : "closed"}`;
  toast({ text: t(text, { table: table.number }), action });
}

tableEvents.on((event) => {
  const heard = fetching.get(event.table);
  if (heard !== undefined) fetching.set(event.table, Math.max(heard, event.seq));
  const table = findTable(event.table);
  if (!table) {
    // Ahead of the greeting it is not known who is seated, and so which table belongs in front.
    if (connection.value !== "online") restoring.add(event.table);
    else if (event.full) add(event);
    return;
  }
  const before = table.snapshot.value;
  if (!table.apply(event)) fetchState(event.table);
  const after = table.snapshot.value;
  if (after === before) return;
  if (table.playing.value && before.status !== "playing" && !inLiveView()?.playing.value) {
    bringForward(table);
  }
  tableChanges.emit({ table, before, after });
});

welcomes.on((welcome) => {
  const numbers = welcome.tables ?? [];
  fetching.clear();
  for (const table of tables.value) {
    table.stale.value = true;
    if (numbers.includes(table.number)) continue;
    if (table.byDays) fetchState(table.number);
    // The referee keeps no place for a spectator, who would still like to see the game out.
    else if (table.snapshot.value.status === "playing" && !table.playing.value) fetchState(table.number, "join");
    else lose(table, "closed");
  }
  for (const number of new Set([...numbers, ...restoring])) {
    if (!findTable(number)) restoring.add(number);
    fetchState(number);
  }
});

pulses.on(({ seqs = {} }) => {
  for (const [number, seq] of Object.entries(seqs)) {
    const table = findTable(Number(number));
    if (!table || table.stale.value || table.snapshot.value.seq < seq) fetchState(Number(number));
  }
});

notices.on((notice) => {
  const table = findTable(notice.table);
  if (notice.type === "chat") table?.chat.add(notice.lines ?? []);
  if (notice.type !== "left") return;
  leftAt.set(notice.table ?? 0, notice.seq ?? 0);
  if (table) lose(table, notice.reason ?? "");
});

// A device's monotonic clock may stand still while it sleeps, and our clocks with it.
let hiddenAt = { date: 0, monotonic: 0 };
document.addEventListener("visibilitychange", () => {
  for (const { glances, myTurn, snapshot } of tables.value) {
    if (!document.hidden) glances.shown();
    else if (myTurn.value && (snapshot.value.settings.rated || snapshot.value.event)) glances.hid(snapshot.value.step);
  }
  const slept = Date.now() - hiddenAt.date - (performance.now() - hiddenAt.monotonic);
  hiddenAt = { date: Date.now(), monotonic: performance.now() };
  if (!document.hidden && slept > 500) for (const table of tables.value) fetchState(table.number);
});
