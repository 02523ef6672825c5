// The room plays any game from its snapshots alone. A game that has more to show has a folder here, and a line below.
import type { ComponentChildren } from "preact";
import type { Colour, Mark, Stone } from "../board/board";
import type { Values } from "../lib/i18n";
import type { Snapshot } from "../wire.gen";
import { five } from "./five/five";
import { reversi } from "./reversi/reversi";
import { go } from "./weiqi/weiqi";

export interface Extras {
  /** The opening that forms suggest, if not the catalogue's first. */
  usualOpening?: string;
  /** Words the warning before a pass. A game that has one keeps its Pass button on view throughout. */
  passWarning?(): string;
  /** Words a decision better than "Your move". `say` gives the message `room.guide.<what>.mine` or `.theirs`. */
  guide?(snapshot: Snapshot, say: (what: string, values?: Values) => string): string | undefined;
  /** The code, as in `room.error.<code>`, of the reason why the prompt leaves a point out. */
  whyClosed?(snapshot: Snapshot, at: string): string;
  /** Drawn on the live board. */
  overlay?(snapshot: Snapshot): { stones: Stone[]; marks: Mark[] };
  /** Shows the points that the prompt allows. */
  showsMoves?: boolean;
  /** Its passes are made by the rules, for a player who has no move. */
  forcedPasses?: boolean;
  /** Written on the board's edge. */
  caption?(snapshot: Snapshot): string | undefined;
  /** Shown under a player's name. */
  score?(snapshot: Snapshot, colour: Colour): ComponentChildren;
}

const EXTRAS: Record<string, Extras> = { ...five, reversi, go };

export const extrasOf = ({ game }: { game: string }): Extras => EXTRAS[game] ?? {};

/** What somebody who has never played is given. */
export const FIRST_GAME = { game: "freestyle", opening: "none" };
