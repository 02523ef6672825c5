import { useEffect, useRef, useState } from "preact/hooks";
import { extrasOf } from "../../games/games";
import { t } from "../../lib/i18n";
import { Slot } from "../slots";
import type { OpenTable } from "../state/table";
import { view } from "../state/tables";
import { useSize } from "../ui/hooks";
import { IconButton } from "../ui/icon";
import { byKeyboard } from "../ui/screen";
import { tableTitle } from "../words";
import { Actions } from "./actions";
import { GameBoard } from "./game-board";
import { Guide } from "./guide";
import { dropTarget, Head } from "./head";
import { chooseLayout } from "./layout";
import { Moves } from "./moves";
import { Panel } from "./panel";
import { Seat } from "./seat";

export function TableView({ table }: { table: OpenTable }) {
  const element = useRef<HTMLElement>(null);
  const { width, height } = useSize(element);
  const { shape, board, cramped } = chooseLayout(width, height);
  const [panelAsked, askForPanel] = useState(false);
  const { status, step, turn, seats, settings, proposal, prompt } = table.snapshot.value;
  const caption = extrasOf(settings).caption?.(table.snapshot.value);
  const near = Math.max(table.mySeat.value, 0);
  const alone = table.mySeat.value >= 0 && status !== "playing" && !seats.every(Boolean);

  // The open panel would hide a question.
  const asked = table.asked.value || (table.myTurn.value && !!prompt && prompt.op !== "move");
  useEffect(() => askForPanel(false), [status, asked]);

  // The button that had the focus goes once it has been used; the focus moves to what is needed next.
  useEffect(() => {
    const focused = document.activeElement;
    const adrift = focused === document.body || focused?.matches(":disabled");
    if (!byKeyboard.peek() || !adrift || view.peek() !== table.number) return;
    const next = [".decision > button", ".main-button:enabled", ".board-cells"];
    next
      .map((selector) => element.current?.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
  }, [status, step, proposal, near]);

  return (
    <section
      ref={element}
      class={`table table-${shape}${cramped ? " table-cramped" : ""}${table.myTurn.value ? " table-my-turn" : ""}`}
      style={{ "--board": `${board}px` }}
      aria-label={tableTitle(table)}
      data-table={table.number}
      data-status={status}
      data-step={step}
      data-turn={turn}
      {...dropTarget(table)}
    >
      <Head table={table}>
        <Slot name="table-head" table={table} />
        {cramped && (
          <IconButton
            icon="chat"
            class={table.chat.unread.value ? "unread" : ""}
            label={t("room.table.panel")}
            pressed={panelAsked}
            onClick={() => askForPanel(!panelAsked)}
          />
        )}
      </Head>
      <div class="table-body">
        <div class="table-board">
          <GameBoard table={table} />
          {caption && <p class="opening-name">{caption}</p>}
          <div class="table-waiting">{alone && <Slot name="table-waiting" table={table} />}</div>
        </div>
        <Seat table={table} seat={1 - near} side="far" />
        <Seat table={table} seat={near} side="near" />
        <Guide table={table} />
        <Actions table={table} />
        {shape === "spread" && <Moves table={table} />}
        {(!cramped || panelAsked) && <Panel table={table} withMoves={shape !== "spread"} />}
      </div>
    </section>
  );
}
