import type { View } from "../wire.gen";

export type Colour = "black" | "white";

export const opposite = (colour: Colour): Colour => (colour === "black" ? "white" : "black");

export interface Stone {
  at: string;
  colour: Colour;
  /** Written on the stone, such as its move number. */
  label?: string | number;
  /** Drawn see-through: a move not yet confirmed, a fifth move on offer, or a stone marked dead. */
  faint?: "pending" | "offer" | "dead";
}

export const columnName = (x: number): string => String.fromCharCode(97 + x);

/** Names the point in column x from the left and row y from the top, both counted from 0. */
export const pointName = (x: number, y: number, size: number): string => `${columnName(x)}${size - y}`;

/** The inverse of pointName. */
export const locate = (point: string, size: number): [x: number, y: number] => [
  point.charCodeAt(0) - 97,
  size - Number(point.slice(1)),
];

/** Names a point as people see it, which on a goban is without a column i. Any other word stays as it is. */
export const shownName = (word: string, layout?: View["layout"]): string =>
  layout === "goban" && /^[i-s]\d+$/.test(word) ? columnName(word.charCodeAt(0) - 96) + word.slice(1) : word;

export const shownNames = (words: readonly string[], layout: View["layout"], between: string): string =>
  words.map((word) => shownName(word, layout)).join(between);

/** Where a board's points are drawn. */
export interface Grid {
  size: number;
  layout?: View["layout"];
  name(x: number, y: number): string;
  locate(point: string): [x: number, y: number];
}

export function gridOf(size: number, layout?: View["layout"]): Grid {
  const turned = (y: number) => (layout === "squares" ? size - 1 - y : y);
  return {
    size,
    layout,
    name: (x, y) => pointName(x, turned(y), size),
    locate(point) {
      const [x, y] = locate(point, size);
      return [x, turned(y)];
    },
  };
}
