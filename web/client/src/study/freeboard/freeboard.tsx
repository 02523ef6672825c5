import { useState } from "preact/hooks";
import { Board, type Mark } from "../../board/board";
import { territoryMarks } from "../../board/count";
import { boardAfter, capturedBy, movesOf } from "../../board/history";
import { opposite } from "../../board/points";
import { describeLead } from "../../computer/losses";
import { t } from "../../lib/i18n";
import { type Option, PASS } from "../../wire.gen";
import { begin } from "../analysis/history";
import { Line } from "../analysis/moves";
import { labelled, labelling, Notes } from "../analysis/notes";
import { Page } from "../analysis/page";
import { blank, goTo, playLine, playMove, study } from "../analysis/state";
import { Tools } from "../analysis/tools";
import { movesOfLine } from "../analysis/tree";
import { Explorer } from "../explorer/explorer";
import { KeptPanel } from "../kept/panel";
import { describeEnding, latestMarks, marksOn, moveName } from "../position";
import { describeGame } from "../records";
import { Stepper } from "../stepper";
import { Candidates, rankMarks } from "../thinking/candidates";
import { type Advice, useThinking } from "../thinking/thinking";
import { Files } from "./files";
import { Options } from "./options";
import { useRulings } from "./rulings";

/** Every move's margin where the engine has them all, and else the best few by rank. */
function adviceMarks(advice: Advice): Mark[] {
  const values = Object.entries(advice.margins ?? {}).map(
    ([at, by]): Mark => ({
      at,
      kind: by === advice.margin ? "good" : "note",
      label: describeLead({ by: Math.round(by), exact: true }),
    }),
  );
  return [...territoryMarks(advice.territory), ...(values.length > 0 ? values : rankMarks(advice))];
}

/** An analysis board for any game. It knows no rules, and asks the hall about each line. */
export function FreeBoard({ formats, offered }: { formats: string[]; offered: Option[] }) {
  const { start, about, at } = study.value;
  const { game, options, record } = start;
  const [numbered, setNumbered] = useState(false);
  const [refusal, setRefusal] = useState<{ where: string; why: string }>();
  const { line, step, pending, failure, illegal } = useRulings();
  const position = line?.positions[step];
  const prompt = !pending && position?.moves === at ? position.prompt : undefined;
  const allMoves = movesOfLine(study.value);
  const moves = allMoves.slice(0, at);
  const thinking = useThinking(`${game}/advice`, prompt && { options, record, moves });

  const where = JSON.stringify([start, moves]);
  const warnings = [failure, illegal, refusal?.where === where && t(`board.refused.${refusal.why}`)];
  if (!line || !position) return <Page step={0} busy board={null} warnings={warnings} />;

  const { positions, layout } = line;
  const played = movesOf(line);
  const stones = boardAfter(line.start, played.slice(0, position.moves), numbered);
  const last = played[position.moves - (position.forced ? 2 : 1)];
  const ending = step === positions.length - 1 ? line.ending : undefined;
  const { advice } = thinking;
  const noted = labelled(stones, advice ? adviceMarks(advice) : []);
  const canPlay = (point: string) =>
    prompt?.only?.includes(point) ?? (!prompt?.closed?.includes(point) && !stones.some((stone) => stone.at === point));
  const described = describeGame(record ? line.about : about);
  const lead = advice?.territory !== undefined && describeLead({ by: advice.margin ?? 0 });

  const board = (
    <Board
      size={line.size}
      layout={layout}
      stones={noted.stones}
      marks={[
        ...latestMarks(last?.at, capturedBy(last)),
        ...(advice ? [] : marksOn(prompt?.only, "open")),
        ...noted.marks,
      ]}
      next={position.next}
      confirm={line.size > 13 ? "touch" : "never"}
      onRefuse={(point) => prompt?.why?.[point] && setRefusal({ where, why: prompt.why[point] })}
      canPlay={canPlay}
      onPlay={prompt && playMove}
      {...labelling()}
    />
  );
  return (
    <Page step={position.moves} busy={pending} board={board} warnings={warnings}>
      <section class="card study-panel">
        <Stepper
          at={pending ? at : step}
          last={pending ? allMoves.length : positions.length - 1}
          goTo={(target) => goTo(pending ? target : (positions[target]?.moves ?? 0))}
          numbered={numbered}
          onNumbered={setNumbered}
        />
        <p class="study-status" role="status">
          {position.forced && <strong>{t(`board.forced-pass.${opposite(position.next)}`)}</strong>}
          {ending ? <strong>{describeEnding(ending)}</strong> : <span>{t(`analysis.next.${position.next}`)}</span>}
          <span class="row" hidden={!line.tally}>
            {(["black", "white"] as const).map((colour, i) => (
              <span key={colour}>
                <span class={`stone ${colour}`} role="img" aria-label={t(`colour.${colour}`)} />{" "}
                {t(`study.${line.tally}`, { count: position.tally?.[i] ?? 0 })}
              </span>
            ))}
          </span>
        </p>
        <div class="row">
          {thinking.button}
          {position.prompt?.pass && (
            <button type="button" class="small" onClick={() => prompt && playMove(PASS)}>
              {t("analysis.pass")}
            </button>
          )}
        </div>
        <Candidates
          {...thinking}
          colour={position.next}
          layout={layout}
          caveat={lead ? t("analysis.engine.lead", { lead }) : undefined}
          onPlay={playMove}
          onLine={playLine}
        />
        <Line
          name={(move) => moveName(move, layout)}
          places={allMoves.map((_, i) => ({ number: i + 1, colour: played[i]?.colour }))}
          forced={position.forced && position.moves === at}
        />
        <Notes />
        {described && <p class="hint study-about">{described}</p>}
      </section>
      {!line.setUp && <Explorer game={game} options={options} moves={moves} onPlay={prompt && playMove} />}
      <KeptPanel />
      <section class="card study-panel">
        <Tools />
        {offered.length > 0 && (
          <Options
            offered={offered}
            chosen={options}
            onChange={(chosen) => begin({ ...blank(game), start: { ...blank(game).start, options: chosen } })}
          />
        )}
      </section>
      <Files formats={formats} />
    </Page>
  );
}
