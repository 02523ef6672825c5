import { useState } from "preact/hooks";
import { Board, type Stone } from "../../board/board";
import { fadeDead, territoryMarks } from "../../board/count";
import { boardAfter, capturedBy, movesOf } from "../../board/history";
import { shownName } from "../../board/points";
import type { Loss, Review } from "../../computer/api";
import { describeLead } from "../../computer/losses";
import { t } from "../../lib/i18n";
import { underItsRule } from "../analysis/from-game";
import { describeEnding, endingLines, latestMarks, overlay, useAdvice } from "../position";
import { ReviewSlot } from "../review-slot";
import { CopyLink, useAddress } from "../share";
import { MoveList, Stepper } from "../stepper";
import { type Game, numberOf, type Step } from "./data";
import { clock, describeCurrent, describeDeed, describeForced, describeStep, timeTaken } from "./words";

export function Replay({ game }: { game: Game }) {
  const { steps, moves } = game;
  const [at, goTo] = useState(game.shown);
  const [numbered, setNumbered] = useState(!game.layout);
  const [reviewing, setReviewing] = useState(location.hash === "#review");
  const [review, setReview] = useState<Review>();
  const step = steps[at - 1];
  const shown = step?.moves ?? 0;
  const played = movesOf(game);
  const advice = useAdvice(String(at), steps.slice(at).find(({ colour }) => colour)?.colour ?? "black");

  const page = `/games/${game.code}`;
  const query = !step || step.colour ? `?move=${shown}` : `?step=${at}`;
  useAddress(page + (at === steps.length ? "" : query) + (reviewing ? "#review" : ""));

  // Just after the pick, the offers that were turned down stay in view.
  const offers = (step?.kind === "pick" ? steps[at - 2] : step)?.offers ?? [];
  const stones = overlay(
    offers.map(
      (point): Stone => ({
        at: point,
        colour: "black",
        faint: "offer",
        label: numbered ? shown + (step?.kind === "pick" ? 0 : 1) : undefined,
      }),
    ),
    boardAfter(game.start, [...played.slice(0, shown), ...advice.moves], numbered && !advice.showing),
  );
  const ending = at === steps.length ? game.ending : undefined;

  const study = {
    game: game.game,
    moves: moves.join(""),
    about: JSON.stringify(game.about),
    at: String(shown),
    ...(game.options && { options: JSON.stringify(game.options) }),
    ...underItsRule(game, at),
  };

  function mover(move: number) {
    const { player = -1, colour = "black" } = steps.find((s) => s.moves >= move) ?? {};
    return { colour, nick: player === -1 ? "" : game.nicks[player] };
  }

  function goToMove(count: number) {
    const target = count <= 0 ? 0 : steps.findIndex((s) => s.moves >= count) + 1 || steps.length;
    goTo(target);
    advice.moveOn(String(target));
  }

  return (
    <div class="study" data-step={at}>
      <div class="study-board">
        <Board
          size={game.size}
          label={t("replay.position")}
          layout={game.layout}
          stones={overlay(fadeDead(stones, step?.dead), advice.label(stones))}
          marks={[
            ...latestMarks(moves[numberOf(step) - 1], step?.colour && capturedBy(played[shown - 1])),
            ...territoryMarks(step?.territory),
            ...advice.marks,
          ]}
          lines={endingLines(ending)}
        />
      </div>
      <div class="study-side">
        <section class="card study-panel">
          <Stepper at={at} last={steps.length} goTo={goTo} numbered={numbered} onNumbered={setNumbered} />
          {game.review && (
            <ReviewSlot
              code={game.code}
              game={game.game}
              layout={game.layout}
              moves={moves}
              shown={shown}
              goTo={goToMove}
              wanted={reviewing}
              setWanted={setReviewing}
              mover={mover}
              onReview={setReview}
              {...advice.controls}
            />
          )}
          <Seats game={game} latest={step} />
          <p class="study-status" role="status">
            {describeCurrent(game, step)}
            {step?.forced && <strong>{describeForced(step)}</strong>}
            {ending && <strong>{describeEnding(ending)}</strong>}
          </p>
          <MoveList at={at}>
            {steps.map((s, i) => (
              <StepRow
                key={i}
                step={s}
                words={s.colour ? describeStep(game, s) : describeDeed(game, s)}
                taken={s.colour ? capturedBy(played[s.moves - 1]).map((point) => shownName(point, game.layout)) : []}
                loss={s.colour && review?.losses?.find(({ move }) => move === numberOf(s))}
                current={i + 1 === at}
                onClick={() => goTo(i + 1)}
              />
            ))}
          </MoveList>
          <div class="row">
            <CopyLink path={page + query} label={t("replay.link")} />
            <a class="button small" href={`${page}/picture.png?step=${at}${numbered ? "" : "&numbers=0"}`} download>
              {t("replay.picture")}
            </a>
            {game.analysis && (
              <a class="button small" href={`${game.analysis}#${new URLSearchParams(study)}`}>
                {t("replay.analyse")}
              </a>
            )}
          </div>
        </section>
      </div>
    </div>
  );
}

/** Both players with the colour, the tally and the time that they had after a step. */
function Seats({ game, latest }: { game: Game; latest?: Step }) {
  return (
    <div class="study-seats">
      {([0, 1] as const).map((player) => {
        const colour = player === (latest?.black ?? 0) ? "black" : "white";
        const count = (latest?.tally ?? game.before)?.[colour === "black" ? 0 : 1] ?? 0;
        return (
          <p key={player} data-colour={colour}>
            <span class={`stone ${colour}`} role="img" aria-label={t(`colour.${colour}`)} />
            <span class="study-nick">{game.nicks[player]}</span>
            {game.labels[player] && <span class="badge">{game.labels[player]}</span>}
            {game.tally && <span class="badge">{t(`study.${game.tally}`, { count })}</span>}
            {game.baseMs > 0 && (
              <span class="study-clock">
                {clock(latest?.clocksMs[player] ?? game.baseMs)}
                {latest?.periods && ` (${latest.periods[player]})`}
              </span>
            )}
          </p>
        );
      })}
    </div>
  );
}

interface RowProps {
  step: Step;
  words: string;
  taken: string[];
  loss?: Loss;
  current: boolean;
  onClick(): void;
}

function StepRow({ step, words, taken, loss, current, onClick }: RowProps) {
  return (
    <li>
      <button
        type="button"
        aria-current={current || undefined}
        tabIndex={current || step.moves < 2 ? 0 : -1}
        onClick={onClick}
      >
        <span class="study-number">{step.colour && numberOf(step)}</span>
        {step.colour && <span class={`stone ${step.colour}`} />}
        <span class={step.colour ? "study-move" : "study-decision"}>
          {words}
          {taken.length > 0 && ` × ${taken.join(" ")}`}
        </span>
        {step.forced && <span class="study-decision">{describeForced(step)}</span>}
        {loss && <span class="badge study-loss">{describeLead({ ...loss, by: -loss.by })}</span>}
        <span class="study-time">{timeTaken(step.spentMs)}</span>
      </button>
    </li>
  );
}
