// An action that waits for the connection outlasts a reload.
import { effect } from "@preact/signals";
import { config } from "../config";
import { memory } from "../memory";
import type { Command } from "../net/messages";
import { tableChanges } from "./tables";

tableChanges.on(({ table, before, after }) => {
  if (before) return;
  const kept = memory<Command & { game?: string }>("sessionStorage", `action.${config.room}.${table.number}`);
  const { game, ...action } = kept.read() ?? { op: "" };
  if (game && game === after.code && action.step === after.step) table.act(action.op, action);
  effect(() => kept.write(table.pending.value && { ...table.pending.value, game: table.snapshot.peek().code }));
});
