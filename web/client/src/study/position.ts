import { useState } from "preact/hooks";
import type { Colour, Line, Mark, Stone } from "../board/board";
import { describeEnd } from "../board/ending";
import { movesOf } from "../board/history";
import { opposite, shownName } from "../board/points";
import { t } from "../lib/i18n";
import type { View } from "../wire.gen";
import type { SlotProps } from "./slot";

/** How the board decided a game. */
export interface Ending {
  result: string;
  end: string;
  foul?: string;
  lines: string[][];
  score?: number[];
}

export const endingLines = (ending?: Ending): Line[] =>
  ending?.lines.map((points) => ({ points, kind: ending.foul ? "foul" : "win" })) ?? [];

export const describeEnding = ({ result, end, foul, score }: Ending): string =>
  `${t(`result.${result || "none"}`)} · ${foul ? t(`study.foul.${foul}`) : describeEnd(end, score)}`;

export const moveName = (move: string, layout?: View["layout"]): string =>
  move === "pass" ? t("study.pass") : shownName(move, layout);

/** The colour that plays after so many moves. */
export const colourAfter = (moves: number, first: Colour): Colour => (moves % 2 === 0 ? first : opposite(first));

export const marksOn = (points: readonly string[] | undefined, kind: Mark["kind"]): Mark[] =>
  points?.map((at) => ({ at, kind })) ?? [];

/** The latest move, and the stones that it took. */
export const latestMarks = (move: string | undefined, taken?: readonly string[]): Mark[] =>
  move && move !== "pass" ? [{ at: move, kind: "last" }, ...marksOn(taken, "captured")] : [];

/** Puts stones on top of others. */
export const overlay = (below: readonly Stone[], above: readonly Stone[]): Stone[] => [
  ...new Map([...below, ...above].map((stone) => [stone.at, stone])).values(),
];

interface Advice {
  position: string;
  line: readonly string[];
  /** What the line does to the board. Without it, each move only adds a stone, of each colour in turn. */
  changes?: string;
  marks: Mark[];
}

/**
 * Holds what the computer's review or hint draws, for as long as `position` stays.
 * A caller that changes the position and draws at once says so with `moveOn`.
 */
export function useAdvice(position: string, next: Colour) {
  const [advice, setAdvice] = useState<Advice>();
  let target = position;
  const change = (part: Partial<Advice>) => {
    const at = target;
    setAdvice((old) => ({ line: [], marks: [], ...(old?.position === at ? old : {}), ...part, position: at }));
  };
  if (advice && advice.position !== position) setAdvice(undefined);
  const { line = [], changes, marks = [] } = advice?.position === position ? advice : {};

  const controls: Pick<SlotProps, "showLine" | "mark"> = {
    showLine: (moves, stones) => change({ line: moves, changes: stones }),
    mark: (at, kind = "hint") => change({ marks: at ? [{ at, kind }] : [] }),
  };
  const moves = changes ? movesOf({ moves: [...line], stones: changes }).slice(0, line.length) : [];
  const stones = line.flatMap((at, i): Stone[] =>
    at === "pass" ? [] : [{ at, colour: colourAfter(i, next), label: i + 1, faint: "pending" }],
  );
  return {
    controls,
    marks,
    moves,
    stones,
    showing: line.length > 0,
    /** Numbers the line's stones, in the colours that they have on a board to which `moves` were added. */
    label: (board: readonly Stone[]): Stone[] =>
      stones.map((stone) => ({
        ...stone,
        colour: (changes && board.find(({ at }) => at === stone.at)?.colour) || stone.colour,
      })),
    moveOn(to: string) {
      target = to;
      change({ line: [], marks: [] });
    },
  };
}
