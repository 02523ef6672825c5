// A table's chat across lost connections and reloads.
import { effect } from "@preact/signals";
import type { Notice } from "../../wire.gen";
import { config } from "../config";
import { memory } from "../memory";
import { send } from "../net/connection";
import { greetings, myNick } from "./self";
import type { OpenTable } from "./table";
import { tableChanges } from "./tables";
import { attempt } from "./toasts";

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join(".");

/** Shows a line as unsent until the referee has it. */
export async function sayAt(table: OpenTable, text: string, key = newKey()): Promise<void> {
  const { number, chat } = table;
  const line = { key, text };
  chat.unsent.value = [...chat.unsent.value, line];
  try {
    await table.insist({ op: "say", table: number, ...line });
  } finally {
    chat.unsent.value = chat.unsent.value.filter((other) => other !== line);
  }
}

interface Kept {
  game?: string;
  draft: string;
  unsent: { key: string; text: string }[];
}

const restored = new WeakSet<OpenTable>();

tableChanges.on(({ table, after }) => {
  // A table's first snapshot can overtake the greeting, which tells who we are; another follows it.
  if (!myNick.value || restored.has(table)) return;
  restored.add(table);
  const { chat, snapshot } = table;
  const kept = memory<Kept>("sessionStorage", `chat.${config.room}.${myNick.value}.${table.number}`);
  const { game, draft = "", unsent = [] } = kept.read() ?? {};
  // Only a game's code tells this table from a later one with its number. In doubt, the writer decides.
  const [toSend, toOffer] = game && game === after.code ? [unsent, []] : [[], unsent];
  chat.draft.value = [...toOffer.map(({ text }) => text), draft].join(" ").trim();
  for (const { key, text } of toSend) attempt(() => sayAt(table, text, key));
  effect(() => {
    const [draft, unsent] = [chat.draft.value, chat.unsent.value];
    kept.write(draft || unsent.length > 0 ? { game: snapshot.peek().code, draft, unsent } : undefined);
  });
});

/** The greeting after which each table's chat was last fetched. */
const recalled = new WeakMap<OpenTable, number>();

tableChanges.on(({ table }) => {
  if (recalled.get(table) === greetings.value) return;
  recalled.set(table, greetings.value);
  send<Notice>({ op: "recall", table: table.number }, ({ lines = [] }) => table.chat.add(lines, true)).catch(() =>
    recalled.delete(table),
  );
});
