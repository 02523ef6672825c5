import { shownName } from "../../board/points";
import { t } from "../../lib/i18n";
import { connection } from "../net/connection";
import { hallPaused } from "../state/self";
import type { OpenTable } from "../state/table";
import { IconButton } from "../ui/icon";
import { questionOf } from "./decision";
import { guidance } from "./guidance";
import { MarkingDeadline } from "./marking";

/** A question and a result are always told; whose move it is gives way to what the person is doing. */
function sentencesFor(table: OpenTable): string {
  const snapshot = table.snapshot.value;
  const [move, point] = [table.browsing.value, table.preview.value];
  const doing =
    (move !== undefined && t("room.guide.browsing", { move, total: snapshot.moves.length })) ||
    (point && t("common.sentence", { text: t("board.confirm", { point: shownName(point, snapshot.layout) }) }));
  if (!doing) return guidance(snapshot);
  const pressing = snapshot.status !== "playing" || snapshot.paused || questionOf(table);
  return pressing ? `${guidance(snapshot)} ${doing}` : doing;
}

export function Guide({ table }: { table: OpenTable }) {
  const trouble =
    (connection.value !== "online" && t(connection.value === "lost" ? "room.connection.lost" : "room.error.offline")) ||
    (hallPaused.value && t("room.connection.paused")) ||
    table.remark.value;
  // Buttons are never shown without their question.
  const told = trouble ? `${trouble} ${questionOf(table) ? guidance(table.snapshot.value) : ""}` : sentencesFor(table);
  return (
    <div class={`guide${trouble ? " guide-trouble" : table.myTurn.value ? " guide-mine" : ""}`}>
      <p class="guide-text">
        {told.trim()}
        <MarkingDeadline table={table} />
      </p>
      {table.browsing.value !== undefined && (
        <IconButton icon="last" label={t("room.guide.return")} onClick={() => (table.browsing.value = undefined)} />
      )}
      <span class="visually-hidden" role="alert">
        {table.remark.value}
      </span>
    </div>
  );
}
