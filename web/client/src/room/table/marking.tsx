// Agreeing on the dead stones, at which both players decide at once.
import { describeCount } from "../../board/count";
import { t } from "../../lib/i18n";
import type { Marking, Snapshot } from "../../wire.gen";
import { myNick } from "../state/self";
import type { OpenTable } from "../state/table";
import { useRedraw } from "../ui/hooks";
import { formatClock } from "../words";

export function describeMarking({ black = "", white = "" }: Snapshot, { count, accepted }: Marking): string {
  const me = myNick.value;
  const [agreed, awaited] = accepted?.[0] === "black" ? [black, white] : [white, black];
  let stand = t(me === black || me === white ? "room.guide.mark.open" : "room.guide.mark.watching");
  if (accepted && agreed === me) stand = t("room.guide.mark.sent", { nick: awaited });
  else if (accepted) stand = t("room.guide.mark.accepted", { nick: agreed });
  return `${describeCount(count)} ${stand}`;
}

/** Says what silence will bring, and in a live game when. */
export function MarkingDeadline({ table }: { table: OpenTable }) {
  const { marking, settleIn } = table.snapshot.value;
  useRedraw(settleIn ? 500 : undefined);
  if (!marking) return null;
  return (
    <span class="guide-deadline">
      {settleIn
        ? t("room.guide.mark.deadline", { time: formatClock(table.timeToSettle()) })
        : t("room.guide.mark.silence")}
    </span>
  );
}

export function MarkingButtons({ table }: { table: OpenTable }) {
  const choices = table.prompt.value?.choices ?? [];
  return (
    <div class="decision">
      {["accept", "play-on"].map((choice) => (
        <button
          key={choice}
          type="button"
          class={choice === "accept" ? "primary" : undefined}
          disabled={!choices.includes(choice)}
          onClick={() => table.act(choice, {})}
        >
          {t(`room.choice.${choice}`)}
        </button>
      ))}
    </div>
  );
}
