import { language, t } from "../lib/i18n";
import { config } from "./config";
import { connection, farewell, reconnect } from "./net/connection";
import { Slot, tabs } from "./slots";
import { hallPaused, myNick, serverNow } from "./state/self";
import type { OpenTable } from "./state/table";
import { showLobby, showTable, tables, view } from "./state/tables";
import { withSanction } from "./state/toasts";
import { showDialog } from "./ui/dialog";
import { Select } from "./ui/fields";
import { useRedraw } from "./ui/hooks";
import { Icon, IconButton } from "./ui/icon";
import { PrefsDialog } from "./ui/prefs";
import { tableName, tableTitle } from "./words";

export function Bar() {
  return (
    <div class="bar">
      <nav class="bar-views" aria-label={t("room.views")}>
        <button type="button" aria-current={view.value === "lobby" || undefined} onClick={showLobby}>
          {t("room.lobby")}
        </button>
        {tabs.value.map(({ id, label }) => (
          <button
            key={id}
            type="button"
            aria-current={view.value === id || undefined}
            onClick={() => (view.value = id)}
          >
            {label}
          </button>
        ))}
        {tables.value.map((table) => (
          <TableTab key={table.number} table={table} />
        ))}
      </nav>
      <Slot name="bar" />
      {config.rooms.length > 1 && (
        <Select
          bare
          label={t("room.rooms")}
          name="room"
          value={config.room}
          options={config.rooms.map(({ name, title }) => [name, title])}
          onChange={(room) => location.assign(`/play?${new URLSearchParams({ room })}`)}
        />
      )}
      {myNick.value && <ServerTime />}
      <button type="button" class="icon-button quiet bar-bell" popovertarget="bell-menu" aria-label={t("room.notices")}>
        <Icon name="bell" />
      </button>
      <IconButton
        icon="settings"
        label={t("room.prefs")}
        disabled={!myNick.value}
        onClick={() => showDialog(<PrefsDialog />)}
      />
    </div>
  );
}

function TableTab({ table }: { table: OpenTable }) {
  const title = tableTitle(table);
  const turn = table.myTurn.value;
  const calls = table.asked.value && view.value !== table.number;
  return (
    <button
      type="button"
      class={`bar-table${turn ? " bar-my-turn" : ""}${table.minimised.value ? " bar-minimised" : ""}${calls ? " unread" : ""}`}
      aria-label={turn ? `${title}: ${t("room.your-turn")}` : title}
      aria-current={view.value === table.number || undefined}
      onClick={() => showTable(table.number)}
    >
      {table.byDays ? (
        <bdi class="bar-name">{tableName(table)}</bdi>
      ) : (
        <>
          <span class="bar-word">{t("room.table")}</span> {table.number}
        </>
      )}
    </button>
  );
}

const timeOfDay = new Intl.DateTimeFormat(language, {
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
  timeZone: config.zone,
  timeZoneName: "short",
});

function ServerTime() {
  const now = serverNow();
  useRedraw(60_000 - (now % 60_000));
  return (
    <time class="server-time" title={t("room.server-time", { zone: config.zone })}>
      {timeOfDay.format(now)}
    </time>
  );
}

/** Lies over the bar, so that nothing moves when it comes and goes. */
export function ConnectionNotice() {
  const state = connection.value;
  const { reason = "", until, text } = farewell.value;
  const cause = t(`room.connection.${["logout", "banned", "replaced"].includes(reason) ? reason : "other"}`);
  return (
    <div class="connection" role="alert">
      {state === "lost" && <p>{t("room.connection.lost")}</p>}
      {state === "online" && hallPaused.value && <p>{t("room.connection.paused")}</p>}
      {state === "stopped" && (
        <p>
          {withSanction(cause, until, text)}
          <button type="button" class="small" onClick={reconnect}>
            {t("room.connection.retry")}
          </button>
        </p>
      )}
    </div>
  );
}
