import { t } from "../lib/i18n";
import { describeEnding, moveName } from "../study/position";
import { CopyLink } from "../study/share";
import type { Answer, Desk, Puzzle } from "./api";

/** A longer line would push the buttons off a phone's screen. The board shows all of it. */
const MOST_NAMED = 9;

/** Says what came of the latest move, with the moves that the board plays out. */
export function Verdict({ puzzle, unproven }: { puzzle: Puzzle; unproven?: string[] }) {
  const { state, tries = [], line = [], played, layout, ending } = puzzle;
  const names = (moves: string[]) =>
    moves
      .map((move, i) => (i < MOST_NAMED ? moveName(move, layout) : "…"))
      .slice(0, MOST_NAMED + 1)
      .join(", ");
  const move = names(tries.slice(-1));
  const rest = line.slice(played);

  let [verdict, detail] = ["", t("puzzles.your-move")];
  if (unproven) {
    const [tried, reply] = unproven.map((each) => moveName(each, layout));
    detail = reply ? t("puzzles.parried", { move: tried ?? "", reply }) : t("puzzles.unproven", { move: tried ?? "" });
  } else if (state === "open" && move) {
    verdict = t("puzzles.right");
    detail = t("puzzles.reply", { moves: names(line.slice(line.lastIndexOf(tries.at(-1) ?? "") + 1)) });
  } else if (state === "solved") {
    verdict = t("puzzles.solved");
    detail = puzzle.goal === "hold" ? t("puzzles.held") : rest.length ? t("puzzles.rest", { moves: names(rest) }) : "";
  } else if (state === "wrong") {
    verdict = t(`puzzles.wrong.${puzzle.proven === "draw" ? "draw" : "loss"}`, { move });
    detail = rest.length ? t("puzzles.refutation", { moves: names(rest) }) : "";
  } else if (state === "given-up") {
    verdict = t("puzzles.solution", { move: names(rest.slice(0, 1)) });
    detail = rest.length > 1 ? t("puzzles.rest", { moves: names(rest.slice(1)) }) : "";
  }
  // A line that ends in a foul ends with the block that Black may not make.
  const trap = ending?.foul && rest.length > 0 && t("puzzles.trap", { move: names(rest.slice(-1)) });
  const threat = puzzle.about?.threat && t("puzzles.threat", { moves: names(puzzle.about.threat) });
  return (
    <>
      {verdict && <strong class={state === "wrong" ? "bad" : state === "given-up" ? "" : "good"}>{verdict} </strong>}
      {[threat, detail, trap].filter(Boolean).join(" ")} {ending && <span class="muted">{describeEnding(ending)}</span>}
    </>
  );
}

/** The solver's rating, and what this puzzle does to it. */
export function Standing({ solver, puzzle }: Answer) {
  const gain = puzzle?.state === "open" ? 0 : (puzzle?.gain ?? 0);
  const counts = puzzle?.rated && !(puzzle.outcome && puzzle.state === "open");
  return (
    <p class="puzzle-standing" aria-live="polite" aria-atomic="true">
      {t("puzzles.your-rating")} <strong>{solver.rating}</strong>{" "}
      {gain !== 0 && <strong class={gain < 0 ? "bad" : "good"}>{gain < 0 ? `−${-gain}` : `+${gain}`}</strong>}
      {!counts && <span class="badge">{t("puzzles.unrated")}</span>}
    </p>
  );
}

/** What may be told of a puzzle, and where it leads. In the playing room its links open beside the room. */
export function About({ puzzle: { id, about }, target }: { puzzle: Puzzle; target?: string }) {
  const link = (href: string | undefined, label: string) =>
    href && (
      <a class="button small" href={href} target={target}>
        {label}
      </a>
    );
  return (
    <>
      {about && (
        <p class="muted small">
          {t(`puzzles.theme.${about.theme}`)} · {t("puzzles.difficulty", { rating: about.rating })}
        </p>
      )}
      <div class="row">
        <CopyLink path={`/puzzles/${id}`} label={t("puzzles.link")} />
        {link(about?.analysis, t("puzzles.analyse"))}
        {link(about?.source, t("puzzles.source"))}
      </div>
    </>
  );
}

export function Problem({ desk }: { desk: Desk }) {
  if (!desk.problem) return null;
  return (
    <p class="notice error puzzle-problem" role="alert">
      {desk.problem}{" "}
      <button type="button" class="link" onClick={desk.retry}>
        {t("puzzles.resend")}
      </button>
    </p>
  );
}
