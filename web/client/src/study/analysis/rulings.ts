import type { Stone } from "../../board/board";
import { colourAfter } from "../position";
import { moveOf } from "./actions";
import { type Rulings, useAnswer } from "./server";
import type { Start } from "./tree";

/** The rulings on a line. While they are on their way, those on the part it shares with the last line stand. */
export function useRulings(start: Start, moves: string[]): Rulings & { pending: boolean; failure?: string } {
  const { latest, answer, failure } = useAnswer<Start & { moves: string[] }, Rulings>("line", { ...start, moves });
  if (answer) return { ...answer, pending: false };
  if (!latest || JSON.stringify({ ...latest.question, moves }) !== JSON.stringify({ ...start, moves })) {
    return { positions: [], pending: true, failure };
  }
  const differs = moves.findIndex((move, i) => move !== latest.question.moves[i]);
  const shared = differs < 0 ? moves.length : differs;
  return {
    positions: latest.answer.positions.slice(0, shared + 1),
    opening: shared >= 3 ? latest.answer.opening : undefined,
    pending: true,
    failure,
  };
}

/** Lays out the start and some moves, less the stones that the server says were taken. */
export function layOut(start: Start, moves: readonly string[], { positions }: Rulings, numbered: boolean): Stone[] {
  const stones = new Map<string, Stone>();
  for (const colour of ["black", "white"] as const) for (const at of start[colour]) stones.set(at, { at, colour });
  let played = 0;
  for (const [i, action] of moves.entries()) {
    const at = moveOf(action);
    if (!at) continue;
    const colour = colourAfter(played++, start.next);
    if (at !== "pass") stones.set(at, { at, colour, label: numbered ? played : undefined });
    for (const point of positions[i + 1]?.taken ?? []) stones.delete(point);
  }
  return [...stones.values()];
}
