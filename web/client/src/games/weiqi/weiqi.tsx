import { t } from "../../lib/i18n";
import type { Extras } from "../games";

export const go: Extras = {
  passWarning: () => t("room.pass.go"),
  score({ prisoners, marking, score }, colour) {
    const side = colour === "black" ? 0 : 1;
    const points = (marking?.count ?? score)?.[side];
    return (
      <strong class="seat-score">
        {points === undefined
          ? t("room.seat.prisoners", { count: prisoners?.[side] ?? 0 })
          : t("room.seat.points", { number: points })}
      </strong>
    );
  },
};
