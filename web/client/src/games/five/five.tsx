// Five in a row, and pente.
import type { Colour } from "../../board/board";
import { t } from "../../lib/i18n";
import type { Snapshot } from "../../wire.gen";
import type { Extras } from "../games";
import { openings } from "./openings";

function capturedPairs({ pairs, status }: Snapshot, colour: Colour) {
  if (!pairs && status !== "playing") return null;
  const count = pairs?.[colour === "black" ? 0 : 1] ?? 0;
  const label = t("room.seat.pairs", { count });
  return (
    <span class="pairs" role="img" aria-label={label} title={label}>
      {[1, 2, 3, 4, 5].map((pair) => (
        <i key={pair} class={pair <= count ? "taken" : undefined} />
      ))}
    </span>
  );
}

export const five: Record<string, Extras> = {
  gomoku: { ...openings, usualOpening: "swap2" },
  freestyle: openings,
  renju: { ...openings, usualOpening: "taraguchi-10", passWarning: () => t("room.pass.text") },
  pente: { ...openings, usualOpening: "tournament", score: capturedPairs },
};
