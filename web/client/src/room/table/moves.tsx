import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Colour } from "../../board/board";
import { capturedBy } from "../../board/history";
import { shownName } from "../../board/points";
import { t } from "../../lib/i18n";
import { PASS } from "../../wire.gen";
import type { OpenTable } from "../state/table";
import { IconButton } from "../ui/icon";

/** Shows the position after so many moves; all of them is the live game. */
export function browse(table: OpenTable, count: number): void {
  table.browsing.value = count >= table.snapshot.value.moves.length ? undefined : Math.max(0, count);
}

export const movesShown = (table: OpenTable): number => table.browsing.value ?? table.snapshot.value.moves.length;

export function Moves({ table }: { table: OpenTable }) {
  const moves = table.moves.value;
  const shown = movesShown(table);
  const list = useRef<HTMLOListElement>(null);

  // Not scrollIntoView, which would scroll the page too.
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (list.current) list.current.scrollTop = (current?.offsetTop ?? 0) - list.current.clientHeight / 2;
  }, [shown]);

  const stepper = (icon: "first" | "back" | "forward" | "last", target: number) => (
    <IconButton
      icon={icon}
      label={t(icon === "first" && table.snapshot.value.start ? "board.start" : `room.moves.${icon}`)}
      disabled={moves.length === 0}
      onClick={() => browse(table, target)}
    />
  );
  return (
    <div class="moves">
      <div class="moves-buttons">
        {stepper("first", 0)}
        {stepper("back", shown - 1)}
        {stepper("forward", shown + 1)}
        {stepper("last", moves.length)}
        <IconButton
          icon="numbers"
          label={t("room.moves.numbers")}
          pressed={table.numbered.value}
          onClick={() => (table.numbered.value = !table.numbered.value)}
        />
      </div>
      <ol ref={list} class="moves-list plain" aria-label={t("room.moves")}>
        {moves.map((move, index) => (
          <Move
            key={index}
            table={table}
            index={index}
            at={shownName(move.at, table.snapshot.value.layout)}
            colour={move.colour}
            current={index + 1 === shown}
            focusable={index + 1 === Math.max(shown, 1)}
            captures={capturedBy(move).length > 0}
          />
        ))}
      </ol>
    </div>
  );
}

interface MoveProps {
  table: OpenTable;
  index: number;
  at: string;
  colour?: Colour;
  current: boolean;
  focusable: boolean;
  captures: boolean;
}

function Move({ table, index, at, colour, current, focusable, captures }: MoveProps) {
  return useMemo(
    () => (
      <li>
        <button
          type="button"
          class={`move move-${colour ?? "none"}`}
          aria-current={current || undefined}
          tabIndex={focusable ? 0 : -1}
          onClick={() => browse(table, index + 1)}
        >
          <span class="move-number">{index + 1}</span> {at === PASS ? t("room.pass") : at}
          {captures && "×"}
        </button>
      </li>
    ),
    [table, index, at, colour, current, focusable, captures],
  );
}
