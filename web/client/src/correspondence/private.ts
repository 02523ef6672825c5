// What only one player may see of a game by days: their notes and conditional moves.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { notices, send } from "../room/net/connection";
import type { OpenTable } from "../room/state/table";
import type { Private } from "../wire.gen";

const byTable = signal<Record<number, Private>>({});

notices.on((notice) => {
  if (notice.type !== "private") return;
  const answer = notice as Private;
  byTable.value = { ...byTable.value, [answer.table]: answer };
});

/** Fetches them when a component appears, since another device may have changed them, and after each action. */
export function usePrivate(table: OpenTable): { notes?: string; lines?: string[][] } {
  const { step } = table.snapshot.value;
  const stale = table.stale.value;
  useEffect(() => {
    if (!stale) send({ op: "private", table: table.number }).catch(() => {});
  }, [table, step, stale]);
  const known = byTable.value[table.number];
  return { notes: known?.notes, lines: known?.step === step ? known.conditions : undefined };
}
