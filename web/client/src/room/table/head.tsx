import type { ComponentChildren } from "preact";
import { t } from "../../lib/i18n";
import type { OpenTable } from "../state/table";
import { leaveTable, maximised, minimise, swapPlaces, tables, tiles, view } from "../state/tables";
import { confirmFirst } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { small } from "../ui/screen";
import { describeGame, describeTerms } from "../words";

const DRAGGED = "application/x-herna-table";

/** Lets a table be dropped on this one, which exchanges their places. */
export const dropTarget = (table: OpenTable) => ({
  onDragOver: (event: DragEvent) => event.dataTransfer?.types.includes(DRAGGED) && event.preventDefault(),
  onDrop(event: DragEvent) {
    const dragged = tables.value.find(({ number }) => String(number) === event.dataTransfer?.getData(DRAGGED));
    if (dragged) swapPlaces(dragged, table);
  },
});

function leave(table: OpenTable): void {
  const { settings, event } = table.snapshot.value;
  if (!table.playing.value || table.byDays) leaveTable(table);
  else {
    const warning = t(settings.rated || event ? "room.leave.rated" : "room.leave.friendly");
    confirmFirst(t("room.leave.title"), warning, t("room.leave.confirm"), () => leaveTable(table));
  }
}

export function Head({ table, children }: { table: OpenTable; children: ComponentChildren }) {
  const { settings, owner } = table.snapshot.value;
  const terms = describeTerms(settings);
  const others = tiles.value.filter((other) => other !== table);
  const tiled = others.length > 0 && !small.value && !table.byDays;
  return (
    <header class="table-head">
      <h2 draggable={tiled} onDragStart={(event) => event.dataTransfer?.setData(DRAGGED, String(table.number))}>
        {!table.byDays && (
          <span class="table-number">
            <span class="visually-hidden">{t("room.table")} </span>
            {table.number}
          </span>
        )}
        <span class="table-summary" title={terms}>
          <a
            href={`/rules/${settings.game}/${settings.opening}`}
            target="_blank"
            rel="noopener"
            draggable={false}
            title={t("room.table.rules")}
          >
            {describeGame(settings)}
          </a>{" "}
          · {terms}
          {owner && <span class="muted"> · {t("room.table.owner", { nick: owner })}</span>}
        </span>
      </h2>
      {children}
      {tiled && <Tiling table={table} others={others} />}
      {!small.value && <IconButton icon="minimise" label={t("room.table.minimise")} onClick={() => minimise(table)} />}
      {document.fullscreenEnabled && (
        <IconButton
          icon="fullscreen"
          class="fullscreen-button"
          label={t("room.table.fullscreen")}
          onClick={() => toggleFullscreen(table)}
        />
      )}
      <IconButton
        icon="close"
        label={t(table.byDays ? "correspondence.close" : "room.leave")}
        onClick={() => leave(table)}
      />
    </header>
  );
}

function Tiling({ table, others }: { table: OpenTable; others: OpenTable[] }) {
  const place = (each: OpenTable) => tables.value.indexOf(each);
  const next = others.find((other) => place(other) > place(table)) ?? others[0];
  function toggle() {
    view.value = table.number;
    maximised.value = !maximised.value;
  }
  if (maximised.value) return <IconButton icon="restore" label={t("room.table.restore")} onClick={toggle} />;
  return (
    <>
      <IconButton icon="rearrange" label={t("room.table.rearrange")} onClick={() => next && swapPlaces(table, next)} />
      <IconButton icon="maximise" label={t("room.table.maximise")} onClick={toggle} />
    </>
  );
}

function toggleFullscreen(table: OpenTable): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.querySelector(`[data-table="${table.number}"]`)?.requestFullscreen();
}
