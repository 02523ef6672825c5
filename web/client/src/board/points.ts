export type Colour = "black" | "white";

export interface Stone {
  at: string;
  colour: Colour;
  /** Written on the stone, such as its move number. */
  label?: string | number;
  /** Drawn see-through: a move not yet confirmed, or a fifth move on offer. */
  faint?: "pending" | "offer";
}

/** The stones that the move at an index removed. */
export interface Capture {
  move: number;
  points: readonly string[];
}

export const columnName = (x: number): string => String.fromCharCode(97 + x);

/** Names the point in column x from the left and row y from the top, both counted from 0. */
export const pointName = (x: number, y: number, size: number): string => `${columnName(x)}${size - y}`;

/** The inverse of pointName. */
export const locate = (point: string, size: number): [x: number, y: number] => [
  point.charCodeAt(0) - 97,
  size - Number(point.slice(1)),
];

export const colourOfMove = (index: number): Colour => (index % 2 === 0 ? "black" : "white");

/** Lays out a list of moves (points or "pass"), less the captured stones. */
export function stonesOf(
  moves: readonly string[],
  { taken = [], numbered = false }: { taken?: readonly Capture[]; numbered?: boolean } = {},
): Stone[] {
  const stones = new Map<string, Stone>();
  moves.forEach((at, index) => {
    if (at !== "pass") stones.set(at, { at, colour: colourOfMove(index), label: numbered ? index + 1 : undefined });
    for (const point of taken.find((capture) => capture.move === index)?.points ?? []) stones.delete(point);
  });
  return [...stones.values()];
}
