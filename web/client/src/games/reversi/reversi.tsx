import { t } from "../../lib/i18n";
import type { Extras } from "../games";

export const reversi: Extras = {
  showsMoves: true,
  forcedPasses: true,
  whyClosed: () => "no-flip",
  score: ({ discs }, colour) =>
    discs && (
      <strong class="seat-discs">{t("room.seat.discs", { count: discs[colour === "black" ? 0 : 1] ?? 0 })}</strong>
    ),
};
