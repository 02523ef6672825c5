import { useEffect } from "preact/hooks";
import { t } from "../lib/i18n";
import { useDesk } from "./api";
import { Press, Solver } from "./solver";
import { About, Problem, Standing } from "./words";

export interface Filter {
  game: string;
  theme: string;
  own?: boolean;
}

/** One puzzle after another. The site remembers which is due, so a reload comes back to it. */
export function Stream({ filter, target }: { filter: Filter; target?: string }) {
  const desk = useDesk();
  const deal = (after?: string) => void desk.ask("POST", "next", { ...filter, after });
  useEffect(() => deal(), [filter.game, filter.theme]);

  const { answer } = desk;
  const puzzle = answer?.puzzle;
  if (!puzzle) {
    return (
      <div class="puzzle-card stack">
        <Problem desk={desk} />
        {answer && <p role="status">{t(filter.own ? "puzzles.own.none" : "puzzles.none")}</p>}
      </div>
    );
  }
  const next = <Press primary label={t("puzzles.next")} onPress={() => deal(puzzle.id)} />;
  return (
    <Solver key={puzzle.id} desk={desk} puzzle={puzzle} next={next}>
      <Standing {...answer} />
      <About puzzle={puzzle} target={target} />
    </Solver>
  );
}

/** The daily puzzle, or one that a link names. */
export function Single({ id }: { id: string }) {
  const desk = useDesk();
  useEffect(() => void desk.ask("GET", id), []);
  const { answer } = desk;
  if (!answer?.puzzle) return <Problem desk={desk} />;
  const more = (
    <a class="button primary" href="/puzzles/rated">
      {t("puzzles.more")}
    </a>
  );
  return (
    <Solver desk={desk} puzzle={answer.puzzle} next={more}>
      <Standing {...answer} />
      <About puzzle={answer.puzzle} />
    </Solver>
  );
}
