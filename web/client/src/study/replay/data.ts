import type { Colour } from "../../board/points";
import type { About } from "../analysis/tree";
import type { Ending } from "../position";

/** An action, and how things stood after it. */
export interface Step {
  kind: "place" | "pass" | "swap" | "keep" | "choose" | "declare" | "offer" | "pick";
  value: string;
  /** -1 for the hall. */
  player: -1 | 0 | 1;
  /** Only of a step that adds to the moves. */
  colour?: Colour;
  spentMs: number;
  clocksMs: [number, number];
  /** The player who holds Black. */
  black: 0 | 1;
  moves: number;
  offers?: string[];
  /** Taken by Black and by White. */
  pairs?: [number, number];
}

/** A finished game, as its page carries it. Pairs have the opener first. */
export interface Game {
  code: string;
  game: string;
  size: number;
  nicks: [string, string];
  /** What marks a player as a program; empty for a person. */
  labels: [string, string];
  baseMs: number;
  /** The stones before the first move, the moves and what they did, as in a snapshot. */
  start: string;
  moves: string[];
  stones: string;
  steps: Step[];
  shown: number;
  ending?: Ending;
  review: boolean;
  /** The address of its analysis board. */
  analysis?: string;
  about: About;
}
