import type { Colour } from "../../board/points";
import type { Spec, View } from "../../wire.gen";
import type { About } from "../analysis/tree";
import type { Ending } from "../position";

/** An action, and how things stood after it. */
export interface Step {
  kind:
    | "place"
    | "pass"
    | "swap"
    | "keep"
    | "choose"
    | "declare"
    | "offer"
    | "pick"
    | "deal"
    | "propose"
    | "dead"
    | "alive"
    | "silence";
  value: string;
  /** -1 for the hall. */
  player: -1 | 0 | 1;
  /** Only of a step that is one move, with any pass that it forces. */
  colour?: Colour;
  spentMs: number;
  clocksMs: [number, number];
  /** Of byo-yomi. */
  periods?: [number, number];
  /** The player who holds Black. */
  black: 0 | 1;
  moves: number;
  offers?: string[];
  /** What Black and White have gathered. */
  tally?: [number, number];
  /** The last of its moves is the opponent's pass. */
  forced?: boolean;
  dead?: string[];
  territory?: string;
}

/** A finished game, as its page carries it. Pairs have the opener first. */
export interface Game {
  code: string;
  game: string;
  opening: string;
  options?: Spec["options"];
  size: number;
  layout?: View["layout"];
  /** What the steps count, and its count at the start. */
  tally?: string;
  before?: [number, number];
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

/** The number of a step's own move. */
export const numberOf = (step?: Step): number => (step?.moves ?? 0) - (step?.forced ? 1 : 0);
