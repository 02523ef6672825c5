import { t } from "../lib/i18n";
import { chances, type Review } from "./api";
import { describeLead, greatestLosses } from "./losses";

interface GraphProps {
  review: Review;
  shown: number;
  goTo(moves: number): void;
}

/** Black's share of the points after each move, over a slider that steps through the game. */
export function Graph({ review, shown, goTo }: GraphProps) {
  const last = review.chances.length - 1;
  const x = (move: number) => (100 * move) / Math.max(last, 1);
  const y = (move: number) => 100 - (review.chances[move] ?? 50);
  const outline = review.chances.map((_, move) => `${x(move)},${y(move)}`).join(" ");
  const lead = review.leads?.[shown];
  const label = lead
    ? t("computer.graph-lead", { move: shown, lead: describeLead(lead) })
    : t("computer.graph-at", { move: shown, ...chances(100 - y(shown)) });
  const dot = (move: number, kind: string) => (
    <circle key={`${kind}${move}`} class={`graph-${kind}`} cx={`${x(move)}%`} cy={`${y(move)}%`} r="5" />
  );
  return (
    <figure class="graph">
      <div class="graph-plot">
        <svg aria-hidden="true">
          <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none">
            <rect class="graph-white" width="100" height="100" />
            <polygon class="graph-black" points={`0,100 ${outline} 100,100`} />
          </svg>
          <line class="graph-even" x2="100%" y1="50%" y2="50%" />
          <line class="graph-shown" x1={`${x(shown)}%`} x2={`${x(shown)}%`} y2="100%" />
          {review.missed?.map(({ move }) => dot(move, "missed"))}
          {greatestLosses(review).map(({ move }) => dot(move, "losing"))}
          {review.losing && dot(review.losing.move, "losing")}
        </svg>
        <input
          type="range"
          min={0}
          max={last}
          value={shown}
          aria-label={t("computer.graph")}
          aria-valuetext={label}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          onKeyDown={(event) => event.stopPropagation()}
        />
      </div>
      <figcaption class="small muted">{label}</figcaption>
    </figure>
  );
}
