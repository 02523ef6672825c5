import { language, t } from "../../lib/i18n";
import { moveName } from "../position";
import type { Answer, Continuation, Results } from "./answer";

/** A narrower part of the bar has no room for its number. */
const LEGIBLE_PERCENT = 20;

function Bar({ black, draw, white }: Results) {
  const decided = black + draw + white;
  if (decided === 0) return <span class="hint">{t("explorer.no-result")}</span>;
  const percent = (games: number) => Math.round((100 * games) / decided);
  const shares = { black: percent(black), draw: percent(draw), white: percent(white) };
  const words = t("explorer.shares", shares);
  return (
    <span class="explorer-bar" role="img" aria-label={words} title={words}>
      {Object.entries(shares).map(([result, share]) => (
        <span key={result} class={`explorer-${result}`} style={{ flexGrow: share }}>
          {share >= LEGIBLE_PERCENT && `${share}%`}
        </span>
      ))}
    </span>
  );
}

interface MovesProps {
  answer: Answer;
  most: number;
  onPlay?: (at: string) => void;
}

export function Moves({ answer: { moves, total, layout }, most, onPlay }: MovesProps) {
  const share = new Intl.NumberFormat(language, { style: "percent" });
  const same = ({ same }: Continuation) =>
    same && t("explorer.same", { moves: same.map((move) => moveName(move, layout)).join(", ") });
  return (
    <table class="explorer-moves" aria-label={t("explorer.moves")}>
      <thead>
        <tr>
          <th scope="col">{t("explorer.move")}</th>
          <th scope="col">{t("explorer.games")}</th>
          <th scope="col">{t("explorer.results")}</th>
        </tr>
      </thead>
      <tbody>
        {/* Rows are keyed by their place, so that the keyboard stays in the table from move to move. */}
        {moves.slice(0, most).map((move, i) => (
          <tr key={i}>
            <th scope="row">
              <button type="button" title={same(move)} aria-disabled={!onPlay} onClick={() => onPlay?.(move.at)}>
                {moveName(move.at, layout)}
              </button>
            </th>
            <td>
              {move.total.toLocaleString(language)} <span class="hint">{share.format(move.total / total)}</span>
            </td>
            <td>
              <Bar {...move} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Games({ answer: { games, layout } }: { answer: Answer }) {
  return (
    <ol class="explorer-games" aria-label={t("explorer.games")}>
      {games.map(({ url, black, white, result, next, rating, date, event, collection }) => (
        <li key={url}>
          <a href={url} target="_blank" rel="noopener" title={t("explorer.new-tab")}>
            {black || white ? (
              <>
                <bdi>{black || "?"}</bdi> – <bdi>{white || "?"}</bdi>
              </>
            ) : (
              t("explorer.unnamed")
            )}
          </a>
          <span class="hint">
            {[
              next && moveName(next, layout),
              t(result ? `explorer.result.${result}` : "explorer.no-result"),
              rating,
              date,
              event ?? collection,
            ]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </li>
      ))}
    </ol>
  );
}
