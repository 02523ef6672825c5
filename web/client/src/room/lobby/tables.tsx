import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import type { TableRow } from "../../wire.gen";
import { counts, hasFreeSeat, tableList } from "../state/lobby";
import { self } from "../state/self";
import { showTable } from "../state/tables";
import { Select } from "../ui/fields";
import { Person } from "../ui/person";
import { describeGame, describeTerms } from "../words";
import { Offers } from "./offer-rows";
import { Pager } from "./pager";
import { Starters } from "./starters";

/** While `held`, rows keep their places and new ones go last, so that Join does not move from under the pointer. */
function useSteadyOrder(rows: TableRow[], held: boolean): TableRow[] {
  const places = useRef(new Map<number, number>());
  const placeOf = ({ table }: TableRow) => places.current.get(table) ?? places.current.size;
  const shown = held ? [...rows].sort((a, b) => placeOf(a) - placeOf(b)) : rows;
  places.current = new Map(shown.map(({ table }, index) => [table, index]));
  return shown;
}

const AIM_MS = 1500;

/** Tells whether a mouse has just moved; one that merely rests holds no news back. */
function useAiming(): [boolean, (event: PointerEvent) => void] {
  const [aiming, setAiming] = useState(false);
  const timer = useRef(0);
  function onPointerMove({ pointerType }: PointerEvent) {
    setAiming(pointerType === "mouse");
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setAiming(false), AIM_MS);
  }
  return [aiming, onPointerMove];
}

export function Tables() {
  useEffect(() => tableList.watch(), []);
  const [hovered, setHovered] = useState(false);
  const [aiming, onPointerMove] = useAiming();
  const rows = useSteadyOrder(tableList.rows.value, hovered);
  return (
    <section class="lobby-column lobby-tables" aria-labelledby="lobby-tables" onPointerMove={onPointerMove}>
      <Starters />
      <Offers held={aiming} />
      <header>
        <h2 id="lobby-tables">{t("room.tables")}</h2>
        <Games />
        <Select
          bare
          label={t("room.tables.sort")}
          name="tables"
          value={tableList.query.value.sort}
          options={Object.keys(tableList.kind.orders).map((name) => [name, t(`room.sort.${name}`)])}
          onChange={(sort) => tableList.ask({ sort })}
        />
      </header>
      <ul
        class="lobby-list plain"
        onPointerEnter={(event) => setHovered(event.pointerType === "mouse")}
        onPointerLeave={() => setHovered(false)}
      >
        {rows.map((row) => (
          <Row key={row.table} row={row} />
        ))}
        {rows.length === 0 && tableList.loaded.value && (
          <li class="empty">{t(self.value.pupil ? "room.tables.pupil" : "room.tables.none")}</li>
        )}
      </ul>
      <Pager list={tableList} />
    </section>
  );
}

function Games() {
  const count = counts.value.games;
  return <span class="muted small">{count > 0 && t("room.tables.games", { count })}</span>;
}

function Row({ row }: { row: TableRow }) {
  return useMemo(
    () => (
      <li class="table-row" data-row={row.table}>
        <span class="table-number">{row.table}</span>
        <span class="table-row-settings">
          <strong>{describeGame(row)}</strong>
          <span class="muted">{describeTerms(row)}</span>
        </span>
        <span class="table-row-players">
          {row.players?.map((player) => (
            <span key={player.nick}>
              <Person player={player} /> <span class="muted">{player.rating}</span>
            </span>
          ))}
          {hasFreeSeat(row) && <span class="muted free-seat">{t("room.seat.free")}</span>}
        </span>
        <button
          type="button"
          class={hasFreeSeat(row) ? "small primary" : "small"}
          aria-label={t("room.join.table", { table: row.table })}
          onClick={() => showTable(row.table)}
        >
          {t("room.join")}
        </button>
      </li>
    ),
    [row],
  );
}
