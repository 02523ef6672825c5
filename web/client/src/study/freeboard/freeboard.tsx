import { useEffect, useState } from "preact/hooks";
import { Board, type Colour, type Mark } from "../../board/board";
import { territoryMarks } from "../../board/count";
import { boardAfter, capturedBy, movesOf } from "../../board/history";
import { opposite } from "../../board/points";
import { describeLead } from "../../computer/losses";
import { t } from "../../lib/i18n";
import { type Option, PASS, type Prompt, type View } from "../../wire.gen";
import { useAnswer } from "../analysis/server";
import { describeEnding, type Ending, latestMarks, marksOn, moveName } from "../position";
import { describeGame, type Named } from "../records";
import { CopyLink, useAddress } from "../share";
import { MoveList, Stepper } from "../stepper";
import { useMargins } from "./advice";
import { Files } from "./files";
import { fromHash, play, type Study, toHash, tried, withComment } from "./lines";
import { Options } from "./options";

/** The server's rulings on a line: the start, then the position after each action. */
interface Line extends View {
  tally?: string;
  moves: string[];
  stones: string;
  positions: { moves: number; next: Colour; prompt?: Prompt; tally?: number[]; forced?: boolean }[];
  ending?: Ending;
  illegal?: string;
  about: Named;
}

/** An analysis board for any game. It knows no rules, and asks the hall about each line. */
export function FreeBoard({ game, formats, offered }: { game: string; formats: string[]; offered: Option[] }) {
  const [asked, setStudy] = useState(() => fromHash(location.hash));
  const [numbered, setNumbered] = useState(false);
  const [valued, setValued] = useState(false);
  const [refusal, setRefusal] = useState<{ where: string; why: string }>();
  const { latest, answer, failure } = useAnswer<object, Line>(`${game}/line`, {
    options: asked.options,
    record: asked.record,
    moves: asked.moves,
  });
  useAddress(toHash(asked));
  useEffect(() => {
    const follow = () => setStudy(fromHash(location.hash));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  // Until a new line is ruled on, the last one stays, up to where they part.
  const line = latest?.answer;
  const { positions = [], moves = [] } = line ?? {};
  const parting = answer ? -1 : moves.findIndex((move, i) => move !== asked.moves[i]);
  const reached = positions.findIndex((each) => each.moves >= (parting < 0 ? asked.at : Math.min(parting, asked.at)));
  const step = reached < 0 ? positions.length - 1 : reached;
  const position = positions[step];
  const study = { ...asked, moves, at: position?.moves ?? 0 };
  const prompt = answer && position?.prompt;
  const { advice, problem } = useMargins(game, asked, valued && prompt ? moves.slice(0, study.at) : undefined);

  const warnings = [
    failure,
    answer?.illegal,
    problem,
    refusal?.where === toHash(asked) && t(`board.refused.${refusal.why}`),
  ].map(
    (message) =>
      message && (
        <p key={message} class="notice warning" role="alert">
          {message}
        </p>
      ),
  );
  if (!line || !position) return <>{warnings}</>;

  const played = movesOf(line);
  const stones = boardAfter(line.start, played.slice(0, study.at), numbered);
  const last = played[study.at - (position.forced ? 2 : 1)];
  const ending = step === positions.length - 1 ? line.ending : undefined;
  const goTo = (at: number) => answer && setStudy({ ...study, at });
  const values = Object.entries(advice?.margins ?? {}).map(
    ([at, by]): Mark => ({
      at,
      kind: by === advice?.margin ? "good" : "note",
      label: describeLead({ by: Math.round(by), exact: true }),
    }),
  );
  const canPlay = (at: string) =>
    prompt?.only?.includes(at) ?? (!prompt?.closed?.includes(at) && !stones.some((stone) => stone.at === at));
  // In a new entry of the browser's history, so that Back returns to the study.
  function replace(opened: Partial<Study>) {
    const fresh = { moves: [], at: opened.moves?.length ?? 0, others: [], ...opened };
    history.replaceState(null, "", toHash(asked));
    history.pushState(null, "", toHash(fresh));
    setStudy(fresh);
  }
  const variations = tried(study);
  const lineTo = (at: number) => moves.slice(0, at).join("");
  const comment = asked.comments?.[lineTo(study.at)] ?? "";
  const labels = new Map(
    Object.entries(asked.marks?.[lineTo(study.at)] ?? {}).map(([at, text]) => [
      at,
      [...`${text}`].slice(0, 2).join(""),
    ]),
  );
  // A stone bears its label itself, so that its colour still shows.
  const labelled = stones.map((stone) => ({ ...stone, label: labels.get(stone.at) ?? stone.label }));
  const notes = [...labels]
    .filter(([at]) => !stones.some((stone) => stone.at === at))
    .map(([at, label]): Mark => ({ at, kind: "note", label }));

  return (
    <div class="study" data-step={study.at} aria-busy={!answer}>
      <div class="study-board">
        <Board
          size={line.size}
          layout={line.layout}
          stones={labelled}
          marks={[
            ...latestMarks(last?.at, capturedBy(last)),
            ...notes,
            ...(advice ? [...values, ...territoryMarks(advice.territory)] : marksOn(prompt?.only, "open")),
          ]}
          next={position.next}
          confirm={line.size > 13 ? "touch" : "never"}
          onRefuse={(at) => prompt?.why?.[at] && setRefusal({ where: toHash(asked), why: prompt.why[at] })}
          canPlay={canPlay}
          onPlay={prompt && ((at) => setStudy(play(study, at)))}
        />
      </div>
      <div class="study-side">
        {warnings}
        <section class="card study-panel">
          <Stepper
            at={step}
            last={positions.length - 1}
            goTo={(target) => goTo(positions[target]?.moves ?? 0)}
            numbered={numbered}
            onNumbered={setNumbered}
          />
          <p class="study-status" role="status">
            {position.forced && <strong>{t(`board.forced-pass.${opposite(position.next)}`)}</strong>}
            {ending ? <strong>{describeEnding(ending)}</strong> : <span>{t(`analysis.next.${position.next}`)}</span>}
            {(["black", "white"] as const).map((colour, i) => (
              <span key={colour} hidden={!line.tally}>
                <span class={`stone ${colour}`} role="img" aria-label={t(`colour.${colour}`)} />{" "}
                {t(`study.${line.tally}`, { count: position.tally?.[i] ?? 0 })}
              </span>
            ))}
          </p>
          <div class="row">
            <button type="button" class="small" aria-pressed={valued} onClick={() => setValued(!valued)}>
              {t(line.layout === "goban" ? "analysis.territory" : "analysis.values")}
            </button>
            {position.prompt?.pass && (
              <button type="button" class="small" onClick={() => answer && setStudy(play(study, PASS))}>
                {t("study.pass")}
              </button>
            )}
            <button type="button" class="small" onClick={() => replace({ options: asked.options })}>
              {t("analysis.clear")}
            </button>
            <CopyLink path={location.pathname + toHash(study)} label={t("analysis.link")} />
          </div>
          <p class="small" role="status">
            {advice
              ? t("analysis.best", {
                  move: moveName(advice.at, line.layout),
                  lead: describeLead({ by: advice.margin ?? 0, exact: advice.proven }),
                })
              : valued && prompt && !problem && t("computer.thinking")}
          </p>
          <MoveList at={study.at} flowing>
            {played.map(({ at, colour }, i) => (
              <li key={i}>
                <button type="button" aria-current={i + 1 === study.at || undefined} onClick={() => goTo(i + 1)}>
                  <span class="study-number">{i + 1}</span>
                  {colour && <span class={`stone ${colour}`} />}
                  <span class={asked.comments?.[lineTo(i + 1)] ? "study-move study-commented" : "study-move"}>
                    {moveName(at, line.layout)}
                  </span>
                </button>
              </li>
            ))}
          </MoveList>
          {variations.length > 1 && (
            <p class="row study-variations">
              {t("analysis.variations")}
              {variations.map((move) => (
                <button key={move} type="button" class="small" onClick={() => setStudy(play(study, move))}>
                  {moveName(move, line.layout)}
                </button>
              ))}
            </p>
          )}
          <textarea
            name="comment"
            rows={comment.length > 80 || comment.includes("\n") ? 5 : 1}
            aria-label={t("analysis.comment")}
            placeholder={t("analysis.comment")}
            value={comment}
            onInput={(event) => setStudy(withComment(asked, lineTo(study.at), event.currentTarget.value))}
          />
          {asked.record && <p class="hint study-about">{describeGame(line.about)}</p>}
          {offered.length > 0 && (
            <Options offered={offered} chosen={asked.options} onChange={(options) => replace({ options })} />
          )}
        </section>
        <Files game={game} formats={formats} study={study} onOpen={replace} />
      </div>
    </div>
  );
}
