import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../lib/i18n";
import type { PlayerRow } from "../../wire.gen";
import { catalogue } from "../config";
import { counts, orderByLadder, playerList } from "../state/lobby";
import { Select } from "../ui/fields";
import { Person } from "../ui/person";
import { Pager } from "./pager";
import { showPlayerMenu } from "./player-menu";

const TYPING_PAUSE = 250;

const ladders = (catalogue.ladders ?? []).filter((ladder) => catalogue.games.some((game) => game.ladder === ladder));
ladders.forEach(orderByLadder);
// A hall without five-in-a-row has no overall ratings to show.
if (catalogue.games.every(({ ladder }) => ladders.includes(ladder))) {
  playerList.query.value = { ...playerList.query.value, sort: ladders[0] ?? "name" };
}

export function Players() {
  useEffect(() => playerList.watch(), []);
  const rows = playerList.rows.value;
  const { sort, search } = playerList.query.value;
  return (
    <section class="lobby-column lobby-players" aria-labelledby="lobby-players">
      <header>
        <h2 id="lobby-players">{t("room.players")}</h2>
        <Online />
      </header>
      <div class="lobby-filters">
        <input
          type="search"
          value={search}
          maxLength={32}
          aria-label={t("room.players.search")}
          placeholder={t("common.search")}
          onInput={(event) => playerList.ask({ search: event.currentTarget.value }, TYPING_PAUSE)}
        />
        <Select
          bare
          label={t("room.players.sort")}
          name="players"
          value={sort}
          options={Object.keys(playerList.kind.orders).map((name) => [
            name,
            t(`${ladders.includes(name) ? "ladder" : "room.sort"}.${name}`),
          ])}
          onChange={(name) => playerList.ask({ sort: name })}
        />
      </div>
      <ul class="lobby-list plain">
        {rows.map((row) => (
          <Row key={row.nick} row={row} ladder={ladders.find((ladder) => ladder === sort)} />
        ))}
        {rows.length === 0 && search && <li class="empty">{t("room.players.none")}</li>}
      </ul>
      <Pager list={playerList} />
    </section>
  );
}

function Online() {
  const count = counts.value.online || playerList.total.value;
  return <span class="muted small">{count > 0 && t("room.players.online", { count })}</span>;
}

function Row({ row, ladder }: { row: PlayerRow; ladder?: string }) {
  return useMemo(
    () => (
      <li>
        <button
          type="button"
          class={`player-row quiet${row.seated ? " seated" : ""}`}
          onClick={() => showPlayerMenu(row)}
        >
          <Person player={row} />
          <span class="player-rating" title={t(ladder ? `ladder.${ladder}` : "room.players.ratings")}>
            {ladder ? row.ladders?.[ladder] : row.rating}{" "}
            {!ladder && !!row.monthly && <span class="muted">({row.monthly})</span>}
          </span>
          <span class="player-table" title={row.table ? t("room.table.title", { table: row.table }) : undefined}>
            {!!row.table && `#${row.table}`}
          </span>
        </button>
      </li>
    ),
    [row, ladder],
  );
}
