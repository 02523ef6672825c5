import type { View } from "../wire.gen";

/** What a page that shows a game gives to the computer's review and hint. */
export interface SlotProps {
  game: string;
  layout?: View["layout"];
  /** The stones and passes of the whole game, or on the analysis board those up to the position shown. */
  moves: readonly string[];
  /** How many of the moves are on the board. */
  shown: number;
  /** Shows the position after so many moves, and ends any line. */
  goTo(moves: number): void;
  /** Lays numbered moves over the position shown, until that changes. `stones` is what they do, as in a snapshot. */
  showLine(moves: readonly string[], stones?: string): void;
  /** Marks a point, until the position changes. */
  mark(point: string | null, kind?: "hint" | "good" | "bad"): void;
}
