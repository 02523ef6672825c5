import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { type Desk, type Run, type Setup, useDesk } from "./api";
import { Choice } from "./filters";
import { Press, Solver } from "./solver";
import { Problem } from "./words";

/** How long a solved puzzle stays in view. */
const LINGER_MS = 500;
const WARN_AT_S = 30;

/** As many puzzles as can be solved in a few minutes. The site keeps the time and the score; this only shows them. */
export function TimedRun({ setup }: { setup: Setup }) {
  const desk = useDesk();
  const goOn = () => void desk.ask("GET", "run");
  useEffect(goOn, []);
  const { puzzle, run } = desk.answer ?? {};
  useEffect(() => {
    const timer = puzzle?.state === "solved" ? setTimeout(goOn, LINGER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [puzzle]);

  if (!desk.answer) return <Problem desk={desk} />;
  if (!puzzle || !run) return <Between desk={desk} setup={setup} run={run} />;
  const head = (
    <p class="puzzle-score">
      <Clock ends={desk.received + run.leftMs} onEnd={run.leftMs ? goOn : undefined} />
      <span>{t("puzzles.run.solved", { solved: run.solved })}</span>
      <span class={run.missed ? "bad" : "muted"}>
        {t("puzzles.run.missed", { missed: run.missed, most: setup.misses })}
      </span>
    </p>
  );
  const next = <Press primary label={t(run.leftMs ? "puzzles.next" : "puzzles.run.result")} onPress={goOn} />;
  return (
    <Solver key={puzzle.id} hurried desk={desk} puzzle={puzzle} head={head} next={next}>
      <p>
        <button type="button" class="small" onClick={() => desk.ask("DELETE", "run")}>
          {t("puzzles.run.stop")}
        </button>
      </p>
    </Solver>
  );
}

function Clock({ ends, onEnd }: { ends: number; onEnd?(): void }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const ticking = setInterval(() => tick(performance.now()), 200);
    const ending = onEnd && setTimeout(onEnd, ends - performance.now());
    return () => {
      clearInterval(ticking);
      clearTimeout(ending);
    };
  }, [ends]);
  const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  return (
    <>
      <strong role="timer" class={left <= WARN_AT_S ? "bad" : undefined}>
        {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")}
      </strong>
      <span class="visually-hidden" aria-live="polite">
        {left > 0 && left <= WARN_AT_S && t("puzzles.run.hurry")}
      </span>
    </>
  );
}

/** The last run's result, and the start of another. */
function Between({ desk, setup, run }: { desk: Desk; setup: Setup; run?: Run }) {
  const [game, setGame] = useState(run && setup.games.includes(run.game) ? run.game : "");
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (navigator.userActivation?.hasBeenActive) heading.current?.focus();
  }, []);
  const best = run?.bests?.[game];
  return (
    <section class="card puzzle-card stack">
      <h2 ref={heading} tabIndex={-1}>
        {run ? t("puzzles.run.last", { solved: run.solved }) : t("puzzles.title.run")}{" "}
        {run && run.solved > run.toBeat && <span class="badge good">{t("puzzles.run.record")}</span>}
      </h2>
      {run?.puzzles && (
        <ol class="row plain">
          {run.puzzles.map(({ id, solved }, i) => (
            <li key={id}>
              <a
                class={`button small${solved ? "" : " danger"}`}
                href={`/puzzles/${id}`}
                aria-label={t(solved ? "puzzles.run.was-solved" : "puzzles.run.was-not", { number: i + 1 })}
              >
                {i + 1} {solved ? "✓" : "✗"}
              </a>
            </li>
          ))}
        </ol>
      )}
      <p>{t("puzzles.run.about", { minutes: setup.seconds / 60, misses: setup.misses })}</p>
      <Problem desk={desk} />
      <div class="filters puzzle-actions">
        <Choice kind="game" value={game} values={setup.games} onChange={setGame} />
        <Press primary label={t("puzzles.run.start")} onPress={() => desk.busy || desk.ask("POST", "run", { game })} />
      </div>
      {best && <p>{t("puzzles.run.best", { solved: best })}</p>}
    </section>
  );
}
