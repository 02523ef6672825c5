// What an event adds to one of its tables.
import { type Signal, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { send } from "../room/net/connection";
import type { OpenTable } from "../room/state/table";
import { anyGame, leaveTable, showTable, view } from "../room/state/tables";
import { attempt } from "../room/state/toasts";
import { closeDialog, Dialog, showDialog } from "../room/ui/dialog";
import { Select } from "../room/ui/fields";
import { Action } from "../room/ui/icon";
import type { EventNews } from "../wire.gen";
import { RulingFields } from "./controls";
import { describeMatchGame } from "./cups";
import { findEvent } from "./state";

/** Sits down to a league game, named by its league, match, board and number. */
export function playFixture([event, match, board, number]: (number | undefined)[]): Promise<boolean> {
  return attempt(async () => showTable((await send({ op: "fixture.play", event, match, board, number })).table));
}

const descriptions = new WeakMap<OpenTable, Signal<EventNews | undefined>>();

/** Asks once where a table stands in its event, and whether this person arbitrates there. */
function describe(table: OpenTable): EventNews | undefined {
  if (!table.snapshot.value.event) return undefined;
  if (!descriptions.has(table)) {
    const description = signal<EventNews | undefined>(undefined);
    descriptions.set(table, description);
    send<EventNews>({ op: "event.table", table: table.number }, (news) => (description.value = news)).catch(() =>
      setTimeout(() => descriptions.delete(table), 3000),
    );
  }
  return descriptions.get(table)?.value;
}

const pageOf = ({ event, game }: EventNews): string =>
  game?.match ? `/leagues/${event}/matches/${game.match}` : `/events/${event}`;

export function EventInfo({ table }: { table: OpenTable }) {
  const news = describe(table);
  if (!news?.game) return null;
  const { name, round, board, number: game = 0 } = news.game;
  return (
    <p>
      <a href={pageOf(news)} target="_blank" rel="noopener">
        <bdi>{name}</bdi>
      </a>{" "}
      ·{" "}
      {news.game.game
        ? describeMatchGame(news.game, round)
        : round
          ? `${t("events.round", { round })} · ${t("events.board", { board })}`
          : t("events.board-game", { board, game })}
    </p>
  );
}

export function EventActions({ table }: { table: OpenTable }) {
  const { event, status, seats, step } = table.snapshot.value;
  if (!event) return null;
  const news = describe(table);
  const mine = seats[table.mySeat.value];
  const room = findEvent(event);
  return (
    <>
      {status === "waiting" && mine && (
        <button
          type="button"
          class="primary main-button"
          disabled={mine.ready || seats.includes(null)}
          onClick={() => table.command("start", { step })}
        >
          {t("room.start")}
        </button>
      )}
      {status === "playing" && news?.arbitrates && (
        <Action icon="settings" label={t("role.arbiter")} onClick={() => showDialog(<Arbiter table={table} />)} />
      )}
      {!table.playing.value && room && (
        <Action icon="numbers" label={t("events.standings")} onClick={() => (view.value = room.tab)} />
      )}
      {status === "over" && news?.game?.match && <AfterFixture table={table} news={news} />}
    </>
  );
}

/** Leads on to the board's next game, or back to the match. The finished table is left, lest four of them pile up. */
function AfterFixture({ table, news }: { table: OpenTable; news: EventNews }) {
  const { match, board, number = 0, games = 0 } = news.game ?? {};
  const more = table.mySeat.value >= 0 && number < games && !table.snapshot.value.settings.days;
  async function goOn() {
    await leaveTable(table);
    if (more) playFixture([news.event, match, board, number + 1]);
    else location.assign(pageOf(news));
  }
  return (
    <button type="button" class="primary main-button" disabled={!more && anyGame.value} onClick={goOn}>
      {t(more ? "events.next-game" : "events.match-page")}
    </button>
  );
}

function Arbiter({ table }: { table: OpenTable }) {
  const { paused, seats, settings } = table.snapshot.value;
  const nicks = seats.map((seat) => seat?.nick ?? "");
  const [nick, setNick] = useState("");
  const [seconds, setSeconds] = useState("60");
  const [ruling, setRuling] = useState({ outcome: "", text: "" });
  const order = (op: string, fields: object) => send({ op: `arbiter.${op}`, table: table.number, ...fields });
  const quickly = (op: string, fields: object) => () => {
    closeDialog();
    attempt(() => order(op, { text: ruling.text, ...fields }));
  };
  const held = paused === "arbiter";
  return (
    <Dialog
      title={nicks.join(" – ")}
      submit={{ label: t("events.end-game"), run: () => order("end", ruling), danger: true }}
    >
      <p hidden={!!settings.days}>
        <button type="button" onClick={quickly("pause", { paused: !held })}>
          {t(held ? "events.resume-game" : "events.pause-game")}
        </button>
      </p>
      <div class="filters event-time" hidden={!!settings.days}>
        <Select
          label={t("common.player")}
          name="nick"
          value={nick}
          options={[["", t("events.both")], ...nicks.map((each) => [each, each] as const)]}
          onChange={setNick}
        />
        <Select
          label={t("events.seconds")}
          name="seconds"
          value={seconds}
          options={["15", "30", "60", "120", "300", "600"].map((each) => [each, each])}
          onChange={setSeconds}
        />
        <button type="button" onClick={quickly("time", { nick, seconds: Number(seconds) })}>
          {t("events.add-time")}
        </button>
      </div>
      <RulingFields ruling={ruling} onChange={setRuling} />
    </Dialog>
  );
}
