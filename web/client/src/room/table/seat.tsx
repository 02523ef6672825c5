import { extrasOf } from "../../games/games";
import { t } from "../../lib/i18n";
import { lowTime } from "../attention";
import { showPlayerMenu } from "../lobby/player-menu";
import { faceOf } from "../state/byoyomi";
import { colourOfSeat, sideOf } from "../state/snapshot";
import type { OpenTable } from "../state/table";
import { useRedraw } from "../ui/hooks";
import { Person } from "../ui/person";
import { formatClock, lookOf, sideName } from "../words";
import { Deadline } from "./deadline";

interface SeatProps {
  table: OpenTable;
  seat: number;
}

export function Seat({ table, seat, side }: SeatProps & { side: "far" | "near" }) {
  const snapshot = table.snapshot.value;
  const player = snapshot.seats[seat];
  const taken = player && !player.vacant;
  const played = sideOf(snapshot, seat);
  const colour = played < 0 || snapshot.noColours ? undefined : colourOfSeat(snapshot, played);
  const turn = snapshot.status === "playing" && player?.nick === snapshot.turn;
  return (
    <div class={`seat seat-${side}${turn ? " seat-turn" : ""}`} data-colour={colour}>
      {colour ? (
        <span
          class={`side side-${lookOf(snapshot)} side-${colour}`}
          role="img"
          aria-label={sideName(colour, snapshot)}
          title={sideName(colour, snapshot)}
        />
      ) : (
        <span class="side" />
      )}
      {taken ? (
        <button type="button" class="seat-name" onClick={() => showPlayerMenu(player)}>
          <Person player={player} />
        </button>
      ) : (
        <span class="seat-name muted free-seat">{t("room.seat.free")}</span>
      )}
      <span class="seat-facts">{taken && <Facts table={table} seat={seat} />}</span>
      {table.byDays ? <Deadline table={table} seat={seat} /> : <Clock table={table} seat={seat} />}
    </div>
  );
}

function Facts({ table, seat }: SeatProps) {
  const snapshot = table.snapshot.value;
  const { nick, rating, away, offline, hidden, ready, leaveUntil } = snapshot.seats[seat] ?? {};
  useRedraw(away ? 500 : undefined);
  if (away)
    return <span class="seat-away">{t("room.seat.away", { time: formatClock(table.timeToReturn(seat)) })}</span>;
  if (offline && !table.byDays) return <span class="seat-away">{t("room.seat.offline")}</span>;

  const played = sideOf(snapshot, seat);
  const change = snapshot.ratings?.find((each) => each.nick === nick);
  const gain = change ? change.after - change.before : 0;
  return (
    <>
      {played >= 0 && extrasOf(snapshot.settings).score?.(snapshot, colourOfSeat(snapshot, played))}
      {ready && snapshot.status !== "playing" && <span class="good">{t("room.seat.ready")}</span>}
      {!!leaveUntil && snapshot.status === "playing" && <span>{t("correspondence.on-leave")}</span>}
      {hidden && !table.byDays && <span class="seat-hidden">{t("room.seat.hidden")}</span>}
      {!!(change || rating) && <span class="seat-rating">{change?.after ?? rating}</span>}
      {change && <span class={gain < 0 ? "bad" : "good"}>{gain < 0 ? `−${-gain}` : `+${gain}`}</span>}
    </>
  );
}

/** The last seconds have tenths, and a long clock has hours, also when increments carry it there. */
const widestClock = (minutes: number) => (minutes < 50 ? "0:00.0" : formatClock((minutes + 10) * 60_000));

function Clock({ table, seat }: SeatProps) {
  const snapshot = table.snapshot.value;
  const { shown: left, periods, inByoyomi } = faceOf(snapshot.settings, table.timeLeft(seat));
  const doubt = table.clockInDoubt(seat);
  const runs = !doubt && table.clockRuns(seat);
  const tenths = left < 10_000;
  const timed = snapshot.settings.minutes > 0 || periods > 0;
  useRedraw(runs && timed ? (left % (tenths ? 100 : 1000)) + 1 : undefined);
  const short = periods ? inByoyomi && runs && tenths : left < lowTime(snapshot);
  const low = timed && !doubt && short;
  return (
    <span
      class={`clock${runs ? " clock-running" : ""}${low ? " clock-low" : ""}`}
      role="timer"
      title={doubt ? t("room.clock.unknown") : undefined}
      data-widest={widestClock(snapshot.settings.minutes)}
    >
      {doubt ? "?:??" : timed ? formatClock(left, tenths) : "∞"}
      {periods > 0 && !doubt && (
        <small class={`clock-periods${inByoyomi ? " clock-byoyomi" : ""}`} title={t("room.clock.periods", { periods })}>
          {t(inByoyomi ? "room.clock.byoyomi" : "room.time.byoyomi", {
            periods,
            seconds: snapshot.settings.period ?? 0,
          })}
        </small>
      )}
    </span>
  );
}
