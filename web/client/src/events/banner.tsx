import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { findTable, showTable, view } from "../room/state/tables";
import { attempt } from "../room/state/toasts";
import { IconButton } from "../room/ui/icon";
import type { EventSelf } from "../wire.gen";
import { awaitsPairing, cupHeadline, playMatch } from "./cups";
import { type Followed, followed, isLive } from "./state";
import { Countdown, formatPoints } from "./words";

export function Banners() {
  return (
    <div class="event-banners" role="status">
      {followed.value.map((event) => (
        <Banner key={event.id} event={event} />
      ))}
    </div>
  );
}

/** What a player must not miss, wherever they are in the room. */
function headline(you: EventSelf): string {
  const { round = 0, place, players = 0 } = you;
  if (place) return t("events.your-place", { place, players, points: formatPoints(you.points) });
  if (you.status === "cancelled" && you.state) return t("events.status.cancelled");
  if (!isLive(you)) return "";
  const cup = you.format && cupHeadline(you);
  if (cup) return cup;
  if (you.table) return t("events.seated", { round, nick: you.opponent ?? "" });
  if (you.crowded) return t("events.crowded");
  if (you.state === "absent") return t("events.you.absent");
  return you.bye ? t("events.your-bye", { round }) : "";
}

function Banner({ event }: { event: Followed }) {
  const [dismissed, dismiss] = useState("");
  const you = event.you.value;
  const text = you && headline(you);
  if (!you || !text || text === dismissed) return null;
  // Such an event goes on for weeks, and its room says so too.
  if (event.view.value?.deadlines && isLive(you) && (you.fate === "out" || you.fate === "cut")) return null;
  const { table, starts } = you;
  let action: ComponentChildren = null;
  if (table) {
    // Nothing moves over a board that is being played on.
    if (findTable(table)?.playing.value && typeof view.value === "number") return null;
    if (view.value !== table) action = <Go label={t("events.go-table")} run={() => showTable(table)} />;
  } else if (findTable(Number(view.value))?.playing.value) return null;
  else if (you.deadline) action = <Go label={t("events.play")} run={() => playMatch(event.id)} />;
  else if (awaitsPairing(you) && view.value !== event.tab)
    action = <Go label={t("events.arena.rest")} run={() => attempt(() => event.command("withdraw"))} />;
  else if (view.value !== event.tab) action = <Go label={t("events.go-room")} run={() => (view.value = event.tab)} />;
  return (
    <div class="event-banner">
      <p>
        <bdi class="event-banner-name">{you.name}</bdi> <strong>{text}</strong>{" "}
        {starts && (
          <span aria-live="off">
            <Countdown until={starts} message="events.seated-soon" />
          </span>
        )}
      </p>
      {action}
      {!table && <IconButton icon="close" label={t("events.dismiss")} onClick={() => dismiss(text)} />}
    </div>
  );
}

function Go({ label, run }: { label: string; run(): unknown }) {
  return (
    <button type="button" class="small primary" onClick={run}>
      {label}
    </button>
  );
}
