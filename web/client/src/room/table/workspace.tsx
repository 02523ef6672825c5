import { type Signal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../lib/i18n";
import { findTable, maximised, tables, tiles, view } from "../state/tables";
import { small } from "../ui/screen";
import { browse, movesShown } from "./moves";
import { TableView } from "./table";

/** Where the tiles meet, in per cent of the width and of the height. */
const splits = { x: signal(50), y: signal(50) };

/** The open tables, tiled. */
export function Workspace() {
  const single = small.value || maximised.value || findTable(Number(view.value))?.byDays;
  const shown = single ? tables.value.filter((table) => table.number === view.value) : tiles.value;
  useEffect(() => {
    addEventListener("keydown", browseByKey);
    return () => removeEventListener("keydown", browseByKey);
  }, []);
  return (
    <div class={`workspace tiles-${shown.length}`} style={{ "--x": `${splits.x.value}%`, "--y": `${splits.y.value}%` }}>
      {shown.map((table) => (
        <TableView key={table.number} table={table} />
      ))}
      {shown.length > 1 && <Splitter axis="x" split={splits.x} />}
      {shown.length > 2 && <Splitter axis="y" split={splits.y} />}
    </div>
  );
}

/** The arrow keys browse the moves, unless something else has a use for them. */
function browseByKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.defaultPrevented || event.altKey || target.closest("input, select, dialog")) return;
  const table = findTable(Number(target.closest<HTMLElement>("[data-table]")?.dataset.table ?? view.value));
  if (table) browse(table, movesShown(table) + step);
}

function Splitter({ axis, split }: { axis: "x" | "y"; split: Signal<number> }) {
  const moveTo = (percent: number) => (split.value = Math.min(75, Math.max(25, percent)));

  function onPointerMove(event: PointerEvent) {
    const handle = event.currentTarget as HTMLElement;
    const area = handle.parentElement?.getBoundingClientRect();
    if (!area || !handle.hasPointerCapture(event.pointerId)) return;
    moveTo(100 * (axis === "x" ? (event.clientX - area.x) / area.width : (event.clientY - area.y) / area.height));
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowLeft: -5, ArrowUp: -5, ArrowRight: 5, ArrowDown: 5 }[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(split.value + step);
  }

  return (
    <hr
      class={`splitter splitter-${axis}`}
      tabIndex={0}
      aria-label={t(`room.splitter.${axis}`)}
      aria-orientation={axis === "x" ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(split.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
      onDblClick={() => moveTo(50)}
    />
  );
}
