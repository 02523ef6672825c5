import { useMemo } from "preact/hooks";
import { t } from "../lib/i18n";
import type { Mark } from "./pieces";
import { type Grid, type Stone, shownName } from "./points";
import { type Look, range } from "./surface";

/** What a screen reader says of each point that has more to it than its name. */
export function describePoints(
  stones: readonly Stone[],
  marks: readonly Mark[],
  look: Look,
  grid: Grid,
): Map<string, string> {
  const words = new Map<string, string>();
  const add = (at: string, text: string) => words.set(at, `${words.get(at) ?? shownName(at, grid.layout)}, ${text}`);
  for (const stone of stones) {
    add(
      stone.at,
      t(stone.faint === "offer" ? "board.offer" : `board.${look === "paper" ? look : "wood"}.${stone.colour}`),
    );
    if (stone.faint === "dead") add(stone.at, t("board.dead"));
    if (stone.label !== undefined) add(stone.at, String(stone.label));
  }
  for (const mark of marks) add(mark.at, `${t(`board.mark.${mark.kind}`)} ${mark.label ?? ""}`.trim());
  return words;
}

/** One row of the invisible grid that takes clicks and that screen readers walk. */
export function CellRow({ id, y, grid, words }: { id: string; y: number; grid: Grid; words: Map<string, string> }) {
  const points = range(grid.size).map((x) => grid.name(x, y));
  const labels = points.map((point) => words.get(point) ?? shownName(point, grid.layout));
  return useMemo(
    () => (
      <tr>
        {points.map((point, x) => (
          <td key={point} id={id + point} data-point={point} aria-label={labels[x]} />
        ))}
      </tr>
    ),
    [id, labels.join("|")],
  );
}

/** Where a key takes the cursor, or nothing if it is not a key that moves it. */
export function stepCursor(key: string, [x, y]: [number, number], grid: Grid): string | undefined {
  const last = grid.size - 1;
  const targets: Record<string, [number, number]> = {
    ArrowLeft: [Math.max(x - 1, 0), y],
    ArrowRight: [Math.min(x + 1, last), y],
    ArrowUp: [x, Math.max(y - 1, 0)],
    ArrowDown: [x, Math.min(y + 1, last)],
    Home: [0, y],
    End: [last, y],
    PageUp: [x, 0],
    PageDown: [x, last],
  };
  const target = targets[key];
  return target && grid.name(...target);
}
