import { useState } from "preact/hooks";
import { Board, type Mark } from "../../board/board";
import { pointName } from "../../board/points";
import { t } from "../../lib/i18n";
import { HintSlot } from "../hint-slot";
import { colourAfter, describeEnding, endingLines, latestMarks, marksOn, overlay, useAdvice } from "../position";
import { Stepper } from "../stepper";
import { AboutGame } from "./about";
import { Files } from "./files";
import { Comment, Line, variationLetter } from "./moves";
import { Notices } from "./notices";
import { layOut, useRulings } from "./rulings";
import { type Reason, type Rulings, useAnswer } from "./server";
import { goTo, line, messages, study, update } from "./state";
import { Tools } from "./tools";
import { MAX_DEPTH, type Node, play } from "./tree";
import { illustrate, Reasons } from "./why";

const LARGEST_FOR_HINT = 22;

export function Analysis() {
  const { start, at } = study.value;
  const allMoves = line.value.slice(1).map(({ move }) => move);
  const moves = allMoves.slice(0, at);
  const next = colourAfter(at, start.next);
  const position = JSON.stringify([start, moves]);
  const [numbered, setNumbered] = useState(true);
  const advice = useAdvice(position, next);

  const rulings = useRulings(start, allMoves);
  const ruled = rulings.positions[at];
  const ending = at === rulings.positions.length - 1 ? rulings.ending : undefined;
  const illegal = ruled ? undefined : rulings.illegal;
  const open = !ending && !illegal && at < MAX_DEPTH;
  const why = useWhy(position, start.game === "renju" && !illegal, { ...start, moves });

  const stones = layOut(start, moves, rulings, numbered && advice.stones.length === 0);
  const vacant = (point: string) => !stones.some((stone) => stone.at === point);
  const centre = pointName(start.size >> 1, (start.size - 1) >> 1, start.size);

  return (
    <div class="study" data-step={at} aria-busy={rulings.pending}>
      <div class="study-board">
        <Board
          size={start.size}
          stones={overlay(stones, [...advice.stones, ...why.stones])}
          marks={[
            ...latestMarks(moves.at(-1), ruled?.taken),
            ...(why.reason ? [] : [...marksOn(ruled?.forbidden, "forbidden"), ...noteMarks(line.value[at])]),
            ...advice.marks,
          ]}
          lines={why.reason ? why.lines : endingLines(ending)}
          zone={ruled?.centre ? [0, 0] : undefined}
          next={why.asking ? "black" : next}
          confirm="never"
          canPlay={(point) => vacant(point) && (why.asking || (open && (!ruled?.centre || point === centre)))}
          onPlay={(point) => (why.asking ? why.ask(point) : update(play(study.value, point)))}
        />
      </div>
      <div class="study-side">
        <Notices texts={messages.value} />
        {[rulings.failure, why.failure, illegal].map(
          (message) =>
            message && (
              <p key={message} class="notice warning" role="alert">
                {message}
              </p>
            ),
        )}
        <section class="card study-panel">
          <Stepper at={at} last={allMoves.length} goTo={goTo} numbered={numbered} onNumbered={setNumbered} />
          <p class="study-status" role="status">
            {ending ? (
              <strong>{describeEnding(ending)}</strong>
            ) : (
              <span>
                <span class={`stone ${next}`} /> {t(`analysis.next.${next}`)}
              </span>
            )}
            <Tally rulings={rulings} />
          </p>
          <div class="row">
            {start.game === "renju" && (
              <button type="button" class="small" aria-pressed={why.asking} onClick={why.toggle}>
                {t("analysis.why")}
              </button>
            )}
            {start.game !== "pente" && (
              <button type="button" class="small" disabled={!open} onClick={() => update(play(study.value, "pass"))}>
                {t("analysis.pass")}
              </button>
            )}
            {open && start.size <= LARGEST_FOR_HINT && (
              <HintSlot start={start} game={start.game} moves={moves} shown={at} goTo={goTo} {...advice.controls} />
            )}
          </div>
          {why.asking && (
            <div class="study-why" aria-live="polite">
              {why.answer && why.reason ? (
                <Reasons reasons={[why.answer]} shown={why.reason} onShow={why.show} />
              ) : (
                <p class="hint">{t("analysis.why.choose")}</p>
              )}
            </div>
          )}
          <Line />
          <Comment />
          <AboutGame />
        </section>
        <section class="card study-panel">
          <Tools />
          <Files />
        </section>
      </div>
    </div>
  );
}

/** While it is asking, a click on the board explains the point instead of playing it. */
function useWhy(position: string, possible: boolean, question: object) {
  const [wanted, setWanted] = useState(false);
  const [asked, setAsked] = useState<{ position: string; point: string; shown?: Reason }>();
  const asking = wanted && possible;
  const current = asking && asked?.position === position ? asked : undefined;
  const { answer, failure } = useAnswer<object, Reason>("why", current && { ...question, point: current.point });
  const reason = answer && (current?.shown ?? answer);
  return {
    asking,
    answer,
    reason,
    failure,
    ...(reason ? illustrate(reason) : { stones: [], lines: [] }),
    toggle: () => setWanted(!wanted),
    ask: (point: string) => setAsked({ position, point }),
    show: (shown: Reason) => setAsked(current && { ...current, shown }),
  };
}

/** A record's own labels, and letters where the line divides. */
function noteMarks(node: Node | undefined): Mark[] {
  const forks = node && node.children.length > 1 ? node.children : [];
  const labels = new Map([
    ...forks.map(({ move }, i) => [move, variationLetter(i)] as const),
    ...(node?.notes?.labels ?? []),
  ]);
  return [...labels].flatMap(([at, label]): Mark[] =>
    at === "pass" ? [] : [{ at, kind: "note", label: [...label].slice(0, 2).join("") }],
  );
}

/** The opening's name, or the pairs captured so far. */
function Tally({ rulings }: { rulings: Rulings }) {
  const { start, at } = study.value;
  if (start.game !== "pente") return at >= 3 && rulings.opening ? <span class="badge">{rulings.opening}</span> : null;
  const pairs = { black: 0, white: 0 };
  for (const [i, { taken = [] }] of rulings.positions.slice(1, at + 1).entries()) {
    pairs[colourAfter(i, start.next)] += taken.length / 2;
  }
  return <span class="muted">{t("analysis.pairs", pairs)}</span>;
}
