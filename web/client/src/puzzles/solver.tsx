import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board, type Stone } from "../board/board";
import { boardAfter, movesOf } from "../board/history";
import { opposite } from "../board/points";
import { t } from "../lib/i18n";
import { colourAfter, endingLines, latestMarks, marksOn, overlay } from "../study/position";
import { Stepper } from "../study/stepper";
import { PASS } from "../wire.gen";
import type { Desk, Puzzle } from "./api";
import { usePlayback } from "./playback";
import { Problem, Verdict } from "./words";

interface SolverProps {
  desk: Desk;
  puzzle: Puzzle;
  /** Beside the task. */
  head?: ComponentChildren;
  /** The way on, once a try has ended. */
  next: ComponentChildren;
  /** In a timed run nobody tries again or steps through a line. */
  hurried?: boolean;
  children?: ComponentChildren;
}

/** One puzzle on its board. It knows no rules and no solution: the site answers each move. Give it the puzzle's id as its key. */
export function Solver({ desk, puzzle, head, next, hurried, children }: SolverProps) {
  const { id, step, state, moves, line = [], prompt, colour } = puzzle;
  const [at, goTo] = usePlayback(puzzle);
  const [sent, setSent] = useState<string>();
  const [numbered, setNumbered] = useState(true);
  const open = state === "open";
  const ready = open && at === line.length && !desk.busy;

  function act(what: string, point?: string) {
    if (desk.busy) return;
    setSent(point);
    void desk.ask("POST", `${id}/${what}`, { step, at: point }).then(() => setSent(undefined));
  }

  // A button that goes takes the focus with it. The task is safer than the board, where a second Enter would be a move.
  const task = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (navigator.userActivation?.hasBeenActive && document.activeElement === document.body) {
      task.current?.focus({ preventScroll: true });
    }
  }, [state]);

  const played = movesOf({ moves: [...moves, ...line], stones: puzzle.stones }).slice(0, moves.length + at);
  const numbers = new Map(
    numbered && !open && !puzzle.about?.threat ? line.slice(0, at).map((point, i) => [point, i + 1]) : [],
  );
  const stones = boardAfter(puzzle.start, played).map((stone) => ({ ...stone, label: numbers.get(stone.at) }));
  const pending: Stone[] = sent && sent !== PASS && desk.busy ? [{ at: sent, colour, faint: "pending" }] : [];
  // What is not on the board, but explains it: the threat that was stopped, or a move that was taken back.
  const unproven = desk.busy ? undefined : desk.answer?.unproven;
  const [aside = [], first] = unproven ? [unproven, colour] : [numbered ? puzzle.about?.threat : [], opposite(colour)];
  const faint = aside.flatMap((at, i): Stone[] =>
    at === PASS ? [] : [{ at, colour: colourAfter(i, first), label: i + 1, faint: "pending" }],
  );
  const mistake = state === "wrong" && at >= puzzle.played ? puzzle.tries?.slice(-1).filter((m) => m !== PASS) : [];
  const taken = new Set(stones.map((stone) => stone.at));
  const canPlay = (point: string) =>
    prompt?.only?.includes(point) ?? !(taken.has(point) || prompt?.closed?.includes(point));

  return (
    <div class="puzzle" data-puzzle={id} data-state={state} data-step={step} data-ready={ready}>
      <header class="puzzle-task">
        <h2 ref={task} tabIndex={-1}>
          <span class={`stone ${colour}`} /> {t(`puzzles.goal.${puzzle.goal}.${colour}`)}{" "}
          <span class="badge">{t(`game.${puzzle.game}`)}</span>
        </h2>
        {head}
      </header>
      <div class="puzzle-board">
        <Board
          size={puzzle.size}
          layout={puzzle.layout}
          stones={overlay(faint, [...stones, ...pending])}
          marks={[
            ...latestMarks(played.findLast((move) => move.colour && !mistake?.includes(move.at))?.at),
            ...marksOn(mistake, "bad"),
            ...marksOn(ready ? prompt?.only : [], "open"),
          ]}
          lines={at === line.length ? endingLines(puzzle.ending) : []}
          next={colour}
          canPlay={canPlay}
          onPlay={ready ? (point) => act("moves", point) : undefined}
        />
      </div>
      <div class="puzzle-side">
        <Problem desk={desk} />
        <p class="puzzle-verdict" role="status">
          <Verdict puzzle={puzzle} unproven={desk.answer?.unproven} />
        </p>
        <div key={state} class="row puzzle-actions">
          {!open && next}
          {!open && !hurried && <Press label={t("puzzles.again")} onPress={() => act("again")} />}
          {(open || (state === "wrong" && !hurried)) && (
            <Press label={t(open ? "puzzles.give-up" : "puzzles.show")} onPress={() => act("solution")} />
          )}
          {open && prompt?.pass && <Press label={t("puzzles.pass")} onPress={() => ready && act("moves", PASS)} />}
        </div>
        {!open && !hurried && line.length > 0 && (
          <Stepper at={at} last={line.length} goTo={goTo} numbered={numbered} onNumbered={setNumbered} />
        )}
        {children}
      </div>
    </div>
  );
}

/** A button that a double click presses once, since its second half would land on whatever comes in its place. */
export function Press({ label, primary, onPress }: { label: string; primary?: boolean; onPress(): void }) {
  return (
    <button type="button" class={primary ? "primary" : undefined} onClick={(event) => event.detail < 2 && onPress()}>
      {label}
    </button>
  );
}
