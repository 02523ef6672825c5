// The words and marks that lead players through an opening rule.
import { t } from "../../lib/i18n";
import { nextColour } from "../../room/state/snapshot";
import { sideName } from "../../room/words";
import type { Extras } from "../games";

export const openings: Extras = {
  guide(snapshot, say) {
    const { prompt, moves, offers = [], declared, black, size } = snapshot;
    const { op = "move", choices, left = 1, zone } = prompt ?? {};
    if (op === "choose") {
      const extra = choices?.find((choice) => choice === "add-two" || choice === "offer");
      const sentence = say(extra ? `choose-${extra}` : "choose");
      return declared ? `${sentence} ${t("room.guide.declared", { count: declared })}` : sentence;
    }
    if (op === "offer") return say("offer", { number: offers.length + 1, total: offers.length + left });
    if (op !== "move" || (black && !zone && left <= 1)) return undefined;
    return say("stone", { number: moves.length + 1, side: sideName(nextColour(snapshot)), where: where(zone, size) });
  },

  whyClosed({ prompt }, at) {
    if (prompt?.op === "pick") return "not-offered";
    return prompt?.barred?.includes(at) ? "symmetrical" : "outside-zone";
  },

  overlay: ({ offers = [], prompt }) => ({
    stones: offers.map((at, index) => ({ at, colour: "black", faint: "offer", label: "ABCDEFGHIJKL"[index] })),
    marks: prompt?.barred?.map((at) => ({ at, kind: "barred" })) ?? [],
  }),

  // The traditional name goes with the code, D1 to I13.
  caption: ({ openingName: code }) => code && `${code} ${t(`opening.${code.toLowerCase()}`)}`,
};

function where([least = 0, most = Infinity]: number[] = [], size: number): string {
  if (most === 0) return t("room.zone.centre");
  if (most < (size - 1) / 2) return t("room.zone.inside", { side: 2 * most + 1 });
  return least > 0 ? t("room.zone.outside", { side: 2 * least - 1 }) : t("room.zone.anywhere");
}
