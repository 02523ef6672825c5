import { useState } from "preact/hooks";
import { Board } from "../../board/board";
import { t } from "../../lib/i18n";
import { Explorer } from "../explorer/explorer";
import { HintSlot } from "../hint-slot";
import { KeptPanel } from "../kept/panel";
import { colourAfter, describeEnding, endingLines, latestMarks, marksOn, overlay, useAdvice } from "../position";
import { Stepper } from "../stepper";
import { Candidates, rankMarks } from "../thinking/candidates";
import { useThinking } from "../thinking/thinking";
import { AboutGame } from "./about";
import { moveOf, movesAmong } from "./actions";
import { Files } from "./files";
import { isUsual } from "./link";
import { Line } from "./moves";
import { labelled, labelling, Notes } from "./notes";
import { actionName, Decision, offered, useTurn } from "./opening";
import { Page } from "./page";
import { layOut, useRulings } from "./rulings";
import type { Rulings } from "./server";
import { goTo, playMove, study } from "./state";
import { Games, Tools } from "./tools";
import { MAX_DEPTH, movesOfLine } from "./tree";
import { Reasons, useWhy } from "./why";

const LARGEST_FOR_ENGINE = 22;

export function Analysis() {
  const { start, at } = study.value;
  const allActions = movesOfLine(study.value);
  const actions = allActions.slice(0, at);
  const moves = movesAmong(actions);
  const next = colourAfter(moves.length, start.next);
  const position = JSON.stringify([start, actions]);
  const [numbered, setNumbered] = useState(true);
  const advice = useAdvice(position, next);

  const rulings = useRulings(start, allActions);
  const ruled = rulings.positions[at];
  const ending = at === rulings.positions.length - 1 ? rulings.ending : undefined;
  const illegal = ruled ? undefined : rulings.illegal;
  // Under an opening rule, only the hall knows whether a tap is a stone, an offer or a pick.
  const awaited = !!start.opening && !ruled && (rulings.positions.length === 0 || !!rulings.positions.at(-1)?.turn);
  const open = !ending && !illegal && !awaited && at < MAX_DEPTH;
  const turn = ruled?.turn;
  const hand = useTurn(turn, actions);
  const why = useWhy(position, start.game === "renju" && !illegal, { ...start, moves: actions });
  const engine = start.size <= LARGEST_FOR_ENGINE;
  const thinking = useThinking("advice", open && ruled && engine ? { ...start, moves: actions } : undefined);

  const stones = layOut(start, actions, rulings, numbered && advice.stones.length === 0);
  const vacant = (point: string) => !stones.some((stone) => stone.at === point);
  const ranks = rankMarks(thinking.advice).filter((mark) => !turn?.closed?.includes(mark.at)); // an offer must still show
  const noted = labelled(stones, [...marksOn(ruled?.forbidden, "forbidden"), ...ranks]);
  let number = 0;
  const places = allActions.map((action) =>
    moveOf(action) ? { colour: colourAfter(number, start.next), number: ++number } : {},
  );

  const board = (
    <Board
      size={start.size}
      stones={overlay(noted.stones, [...offered(turn), ...advice.stones, ...why.stones])}
      marks={[
        ...latestMarks(moves.at(-1), ruled?.taken),
        ...marksOn(turn?.barred, "barred"),
        ...(why.reason ? [] : noted.marks),
        ...advice.marks,
      ]}
      lines={why.reason ? why.lines : endingLines(ending)}
      zone={turn?.zone}
      next={why.asking ? "black" : next}
      confirm="never"
      canPlay={(point) => vacant(point) && (why.asking || (open && hand.canPlay(point)))}
      onPlay={why.asking ? why.ask : hand.play}
      onRefuse={hand.refuse}
      {...labelling()}
    />
  );
  return (
    <Page
      step={at}
      busy={rulings.pending}
      board={board}
      warnings={[rulings.failure, why.failure, illegal, hand.refusal]}
    >
      <section class="card study-panel">
        <Stepper at={at} last={allActions.length} goTo={goTo} numbered={numbered} onNumbered={setNumbered} />
        <p class={turn?.guide ? "study-status study-guide" : "study-status"} role="status">
          {ending ? (
            <strong>{describeEnding(ending)}</strong>
          ) : (
            <span>
              {!turn?.guide && <span class={`stone ${next}`} />} {turn?.guide ?? t(`analysis.next.${next}`)}
            </span>
          )}
          <Tally rulings={rulings} played={moves.length} />
        </p>
        <Decision turn={turn} />
        <div class="row">
          {engine && thinking.button}
          {start.game === "renju" && (
            <button type="button" class="small" aria-pressed={why.asking} onClick={why.toggle}>
              {t("analysis.why")}
            </button>
          )}
          {start.game !== "pente" && (
            <button type="button" class="small" disabled={!open || !!turn} onClick={() => playMove("pass")}>
              {t("analysis.pass")}
            </button>
          )}
          {open && engine && (!turn || turn.op === "move") && (
            <HintSlot start={start} game={start.game} moves={actions} shown={at} goTo={goTo} {...advice.controls} />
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
        <Candidates
          {...thinking}
          colour={next}
          title={start.game === "renju" && next === "black" && stones.length === 4 ? t("analysis.fifths") : undefined}
          caveat={turn?.guide && t("analysis.engine.opening")}
          onPlay={hand.play}
          onLine={hand.playLine}
        />
        <Line name={actionName} places={places} hint={t("analysis.empty")} />
        <Notes />
        <AboutGame />
      </section>
      {isUsual(start) && <Explorer game={start.game} moves={moves} onPlay={open ? hand.play : undefined} />}
      <KeptPanel />
      <section class="card study-panel">
        <Games />
        <Tools turning />
        <Files />
      </section>
    </Page>
  );
}

/** The opening's name, or the pairs captured so far. */
function Tally({ rulings, played }: { rulings: Rulings; played: number }) {
  const { start, at } = study.value;
  if (start.game !== "pente")
    return played >= 3 && rulings.opening ? <span class="badge">{rulings.opening}</span> : null;
  const pairs = { black: 0, white: 0 };
  for (const [i, { taken = [] }] of rulings.positions.slice(1, at + 1).entries()) {
    pairs[colourAfter(i, start.next)] += taken.length / 2;
  }
  return <span class="muted">{t("analysis.pairs", pairs)}</span>;
}
