import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../lib/i18n";
import type { View } from "../wire.gen";
import { CellRow, describePoints, stepCursor } from "./cells";
import { type Line, type Mark, Marking, Piece, place, Shading, Stroke, Zone } from "./pieces";
import { type Colour, type Grid, gridOf, type Stone, shownName } from "./points";
import { type Look, RIM, range, Surface, viewBox } from "./surface";

export type { Line, Mark } from "./pieces";
export type { Colour, Stone } from "./points";
export type { Look } from "./surface";

export interface BoardProps {
  size: number;
  layout?: View["layout"];
  /** Squares are always of felt, and a goban of wood. */
  look?: Look;
  stones: readonly Stone[];
  marks?: readonly Mark[];
  lines?: readonly Line[];
  /** The least and greatest distance from the centre at which a stone may go; the rest is dimmed. */
  zone?: readonly number[];
  /** The colour shown under the pointer. */
  next?: Colour;
  /** Called with a chosen point. Without it the board is only looked at. */
  onPlay?: (point: string) => void;
  /** Which points may be chosen; by default the empty ones. */
  canPlay?: (point: string) => boolean;
  /** Called with a point that was tried but may not be chosen. */
  onRefuse?: (point: string) => void;
  /** When a first tap only previews. */
  confirm?: "touch" | "always" | "never";
  /** Hears which point waits for its second tap. */
  onPreview?: (point?: string) => void;
  label?: string;
}

/** A square board as wide as its parent. It knows no rules, and draws what it is given. */
export function Board(props: BoardProps) {
  const { size, layout, stones, marks = [], lines = [], zone, next, onPlay, confirm = "touch" } = props;
  const look = layout === "squares" ? "felt" : (!layout && props.look) || "wood";
  const grid = useMemo(() => gridOf(size, layout), [size, layout]);
  const id = useId();
  const middle = Math.floor(size / 2);
  const [cursor, setCursor] = useState(grid.name(middle, middle));
  const [focused, setFocused] = useState(false);
  const [hovered, setHovered] = useState<string>();
  const [preview, setPreview] = useState<string>();
  const touched = useRef(false);

  const stoneAt = new Map(stones.map((stone) => [stone.at, stone]));
  const playable = (point: string) => !!onPlay && (props.canPlay?.(point) ?? !stoneAt.has(point));

  // A preview belongs to one position: left over, it would turn the next first tap into a move.
  useLayoutEffect(() => setPreview(undefined), [stones.length, stones.at(-1)?.at, !!onPlay]);
  useLayoutEffect(() => void props.onPreview?.(preview), [preview]);
  useLayoutEffect(() => setCursor(grid.name(middle, middle)), [grid]);

  // Only the cell under the mouse gets the hand: on the board it would restyle every cell and stone with each move.
  const inviting = hovered && playable(hovered) ? hovered : undefined;
  useLayoutEffect(() => {
    const cell = inviting ? document.getElementById(id + inviting) : null;
    cell?.classList.add("board-playable");
    return () => cell?.classList.remove("board-playable");
  }, [inviting]);

  function choose(point: string, twice: boolean) {
    const waits = playable(point) && twice && preview !== point;
    setPreview(waits ? point : undefined);
    if (waits) return;
    if (playable(point)) onPlay?.(point);
    else props.onRefuse?.(point);
  }

  // Browsers send no click after a scroll or a pinch, so neither can play.
  function onClick(event: MouseEvent) {
    const point = pointOf(event);
    if (!point) return;
    setCursor(point);
    choose(point, confirm === "always" || (confirm === "touch" && touched.current));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const target = stepCursor(event.key, grid.locate(cursor), grid);
    if (target) setCursor(target);
    else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) choose(cursor, confirm === "always");
    } else if (event.key === "Escape" && preview) setPreview(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const pointed = preview ?? hovered ?? (focused ? cursor : undefined);
  const words = describePoints(stones, marks, look, grid);
  const drawMarks = (under: boolean) =>
    marks
      .filter((mark) => (look === "paper" && mark.kind === "last") === under)
      .map((mark) => {
        const wide = stoneAt.get(mark.at)?.label !== undefined;
        return <Marking key={mark.kind + mark.at} mark={mark} grid={grid} look={look} wide={wide} />;
      });

  return (
    <div class={`board board-${look}`} style={{ "--rim": `${(100 * RIM) / (size + 2 * RIM)}%` }}>
      <Surface grid={grid} look={look} />
      <svg class="board-layer" viewBox={viewBox(size)} aria-hidden="true">
        <Shading id={id} />
        {zone && <Zone zone={zone} size={size} />}
        {preview && <Crosshair at={preview} grid={grid} />}
        {drawMarks(true)}
        {stones.map((stone) => (
          <Piece key={stone.at} stone={stone} grid={grid} look={look} shading={id} />
        ))}
        {lines.map((line) => (
          <Stroke key={line.kind + line.points.join()} line={line} grid={grid} />
        ))}
        {drawMarks(false)}
        {pointed && next && playable(pointed) && (
          <Piece
            stone={{ at: pointed, colour: next }}
            grid={grid}
            look={look}
            shading={id}
            state={preview ? "preview" : "ghost"}
          />
        )}
        {preview && <circle class="board-ring" r="0.6" transform={place(preview, grid)} />}
        {focused && (
          <rect class="board-cursor" x="-0.5" y="-0.5" width="1" height="1" rx="0.14" transform={place(cursor, grid)} />
        )}
        {pointed && <PointName at={pointed} grid={grid} />}
      </svg>
      <table
        class="board-cells"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is the element that ARIA's grid pattern asks for
        role="grid"
        tabIndex={0}
        aria-label={props.label ?? t("board.label", { size })}
        aria-readonly={!onPlay}
        aria-activedescendant={id + cursor}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
        onClick={onClick}
        // A click leaves the focus where it is, in the chat for example.
        onMouseDown={(event) => event.preventDefault()}
        onPointerDown={(event) => {
          touched.current = event.pointerType !== "mouse";
        }}
        onPointerOver={(event) => setHovered(event.pointerType === "mouse" ? pointOf(event) : undefined)}
        onPointerLeave={() => setHovered(undefined)}
      >
        <tbody>
          {range(size).map((y) => (
            <CellRow key={y} id={id} y={y} grid={grid} words={words} />
          ))}
        </tbody>
      </table>
      <span class="board-speech" aria-live="polite">
        {preview && t("board.confirm", { point: shownName(preview, layout) })}
      </span>
    </div>
  );
}

const pointOf = (event: Event): string | undefined => (event.target as HTMLElement).dataset.point;

/** Shows which point a finger hides. */
function Crosshair({ at, grid }: { at: string; grid: Grid }) {
  const [x, y] = grid.locate(at);
  return <path class="board-crosshair" d={`M${x} -.5V${grid.size - 0.5}M-.5 ${y}H${grid.size - 0.5}`} />;
}

function PointName({ at, grid }: { at: string; grid: Grid }) {
  return (
    <g class="board-point-name" transform={`translate(${grid.locate(at)[0]} ${-0.46 - RIM / 2})`}>
      <rect x="-0.56" y="-0.28" width="1.12" height="0.56" rx="0.28" />
      <text>{shownName(at, grid.layout)}</text>
    </g>
  );
}
