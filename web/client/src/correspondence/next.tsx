import { useEffect, useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { send } from "../room/net/connection";
import { greetings } from "../room/state/self";
import type { OpenTable } from "../room/state/table";
import { leaveTable } from "../room/state/tables";
import { attempt } from "../room/state/toasts";
import type { NextGame } from "../wire.gen";
import { visit } from "./visit";

const REFRESH_MS = 60_000;

/** Leads from one game to the most urgent of the others that wait for this person. */
export function NextButton({ table }: { table: OpenTable }) {
  const [waiting, setWaiting] = useState(0);
  const [busy, setBusy] = useState(false);
  const ask = () => send<NextGame>({ op: "next", table: table.number }, (next) => setWaiting(next.waiting));

  useEffect(() => {
    const refresh = () => document.hidden || ask().catch(() => {});
    const timer = setInterval(refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
    refresh();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [table, table.myTurn.value, greetings.value]);

  async function goOn() {
    setBusy(true);
    await attempt(async () => {
      const { code } = await ask();
      if (code && (await visit(code))) await leaveTable(table);
    });
    setBusy(false);
  }

  if (waiting === 0) return null;
  return (
    <button
      type="button"
      class={`small next-game${table.myTurn.value ? "" : " primary"}`}
      disabled={busy || !!table.pending.value}
      onClick={(event) => event.detail < 2 && goOn()}
    >
      {t("correspondence.next")} ({waiting})
    </button>
  );
}
