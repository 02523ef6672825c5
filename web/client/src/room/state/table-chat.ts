// A table's chat across lost connections and reloads.
import type { Notice } from "../../wire.gen";
import { insist, send } from "../net/connection";
import { greetings } from "./self";
import type { OpenTable } from "./table";
import { tableChanges } from "./tables";

/** Shows a line as unsent until the referee has it. */
export async function sayAt({ number, chat }: OpenTable, text: string): Promise<void> {
  const line = { key: crypto.getRandomValues(new Uint32Array(2)).join("."), text };
  chat.unsent.value = [...chat.unsent.value, line];
  try {
    await insist({ op: "say", table: number, ...line });
  } finally {
    chat.unsent.value = chat.unsent.value.filter((other) => other !== line);
  }
}

/** The greeting after which each table's chat was last fetched. */
const recalled = new WeakMap<OpenTable, number>();

tableChanges.on(({ table }) => {
  if (recalled.get(table) === greetings.value) return;
  recalled.set(table, greetings.value);
  send<Notice>({ op: "recall", table: table.number }, ({ lines = [] }) => table.chat.add(lines, true)).catch(() =>
    recalled.delete(table),
  );
});
