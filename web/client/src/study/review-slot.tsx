import { useEffect, useState } from "preact/hooks";
import type { Colour } from "../board/board";
import { ask, explain, type Mistake, type Progress, type Review } from "../computer/api";
import { Graph } from "../computer/graph";
import { greatestLosses } from "../computer/losses";
import { revealBoard, usePlayOut } from "../computer/play-out";
import { t } from "../lib/i18n";
import { moveName } from "./position";
import type { SlotProps } from "./slot";

const ONE_COLUMN = "(max-width: 52rem)";

interface ReviewProps extends SlotProps {
  code: string;
  wanted: boolean;
  setWanted(wanted: boolean): void;
  onReview(review?: Review): void;
  /** Who made a move, counted from 1, and with which colour. */
  mover(move: number): { nick: string; colour: Colour };
}

/** The computer's review of a finished game. */
export function ReviewSlot({ code, wanted, setWanted, onReview, mover, ...slot }: ReviewProps) {
  const [progress, setProgress] = useState<Progress>({ done: 0, total: slot.moves.length + 1 });
  const [problem, setProblem] = useState("");

  useEffect(() => {
    if (!wanted) return;
    const leaving = new AbortController();
    setProblem("");
    study(code, leaving.signal, setProgress).catch((error: Error) => {
      if (leaving.signal.aborted) return;
      setProblem(explain(error.message));
      setWanted(false);
    });
    return () => leaving.abort();
  }, [wanted, code]);

  const { done, total, review } = progress;
  useEffect(() => onReview(review), [review]);
  // On a phone, the board and the first findings fill one screen between them.
  useEffect(() => {
    if (wanted && matchMedia(ONE_COLUMN).matches) document.querySelector(".study-board")?.scrollIntoView();
  }, [wanted]);

  return (
    <section class="review" id="review" aria-label={t("computer.review")}>
      {review && <Findings review={review} slot={slot} mover={mover} />}
      {!review && wanted && (
        <label>
          <span class="small muted">{t("computer.reviewing", { done, total })}</span>
          <progress value={done} max={total} />
        </label>
      )}
      {!wanted && (
        <>
          <button type="button" class="primary" title={t("computer.review-about")} onClick={() => setWanted(true)}>
            {t("computer.review-start")}
          </button>
          <p class="small bad" role="status">
            {problem}
          </p>
        </>
      )}
    </section>
  );
}

/** Each request has the server study a few more positions. */
async function study(code: string, signal: AbortSignal, report: (progress: Progress) => void): Promise<void> {
  for (;;) {
    const progress = await ask<Progress>(`games/${encodeURIComponent(code)}/review`, {}, signal);
    report(progress);
    if (progress.review) return;
  }
}

type Finding = Mistake & { slower?: boolean; by?: number; stones?: string };

function Findings({ review, slot, mover }: { review: Review; slot: SlotProps } & Pick<ReviewProps, "mover">) {
  const playOut = usePlayOut(slot);
  const [{ unit }, losses] = [review, greatestLosses(review)];
  const show = (move: number) => {
    slot.goTo(move);
    revealBoard();
  };
  const finding = (kind: "losing-move" | "missed-win", found: Finding, words: string = kind) => {
    const { move, played, better, slower, by = 0, stones } = found;
    const { nick, colour } = mover(move);
    return (
      <li key={`${kind}${move}`} class={kind}>
        <p>
          <span class={`stone ${colour}`} role="img" aria-label={t(`colour.${colour}`)} /> <strong>{nick}</strong>
          {": "}
          {t(`replay.review.${words}`, {
            move,
            lost: Math.round(by),
            played: moveName(played, slot.layout),
            better: moveName(better[0] ?? "", slot.layout),
          })}
          {slower && ` ${t("replay.review.slower")}`}
        </p>
        <div class="row">
          <button type="button" onClick={() => show(move)}>
            {t("computer.show-move")}
          </button>
          <button type="button" onClick={() => playOut(move - 1, better, stones)}>
            {t(kind === "missed-win" ? "computer.show-win" : "computer.show-better")}
          </button>
        </div>
      </li>
    );
  };
  return (
    <>
      <ul class="findings" aria-live="polite">
        {review.losing && finding("losing-move", review.losing)}
        {review.missed?.map((mistake) => finding("missed-win", mistake))}
        {losses.map((loss) => finding("losing-move", loss, `${unit}.${loss.exact ? "exact" : "estimate"}`))}
        {!review.losing && losses.length === 0 && <li>{t("replay.review.no-losing-move")}</li>}
        {!review.missed && !unit && <li>{t("replay.review.no-missed-win")}</li>}
      </ul>
      <Graph review={review} shown={slot.shown} goTo={slot.goTo} />
      <p class="small muted">{t(unit ? `replay.review.${unit}.limits` : "replay.review.limits")}</p>
    </>
  );
}
