// Reads what the hall says that each move did to the board.
import type { Snapshot } from "../wire.gen";
import type { Colour, Stone } from "./points";

/** A point that now holds a stone of a colour, or without one is empty. */
export interface Change {
  at: string;
  colour?: Colour;
}

/** A move, with the colour of its own stone if it placed one. */
export interface Move extends Change {
  others: Change[];
}

const COLOURS: Record<string, Colour> = { b: "black", w: "white" };

/** Reads a list such as "wm10 -l10". */
export const changesOf = (text?: string): Change[] =>
  text ? text.split(" ").map((change) => ({ at: change.slice(1), colour: COLOURS[change.charAt(0)] })) : [];

/** `stones` has a character for each move's own point, and then any other changes in brackets: "bw(-l10 -k10)." */
export function movesOf({ moves, stones = "" }: Pick<Snapshot, "moves" | "stones">): Move[] {
  return Array.from(stones.matchAll(/(.)(?:\((.*?)\))?/g), ([, own = "", others], index) => ({
    at: moves[index] ?? "",
    colour: COLOURS[own],
    others: changesOf(others),
  }));
}

export const capturedBy = (move?: Move): string[] => move?.others.flatMap(({ at, colour }) => (colour ? [] : at)) ?? [];

export const turnedBy = (move?: Move): string[] => move?.others.flatMap(({ at, colour }) => (colour ? at : [])) ?? [];

/** The stones after some moves. One that changes colour keeps its number. */
export function boardAfter(start: string | undefined, moves: readonly Move[], numbered = false): Stone[] {
  const stones = new Map<string, Stone>();
  const change = ({ at, colour }: Change) =>
    colour ? stones.set(at, { ...stones.get(at), at, colour }) : stones.delete(at);
  changesOf(start).forEach(change);
  moves.forEach(({ at, colour, others }, index) => {
    if (colour) stones.set(at, { at, colour, label: numbered ? index + 1 : undefined });
    others.forEach(change);
  });
  return [...stones.values()];
}
