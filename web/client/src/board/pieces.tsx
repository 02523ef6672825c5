import { useMemo, useRef } from "preact/hooks";
import { type Colour, type Grid, opposite, type Stone } from "./points";
import type { Look } from "./surface";

export interface Mark {
  at: string;
  kind:
    | "last"
    | "open"
    | "forbidden"
    | "barred"
    | "captured"
    | "hint"
    | "good"
    | "bad"
    | "note"
    | `${Colour}-territory`;
  /** A character or two, written in the mark. */
  label?: string | number;
}

export interface Line {
  points: readonly string[];
  kind: "win" | "foul" | "note";
}

export const place = (point: string, grid: Grid): string => `translate(${grid.locate(point).join(" ")})`;

export function Shading({ id }: { id: string }) {
  return (
    <defs>
      <radialGradient id={`${id}black`} cx="0.36" cy="0.3" r="0.75">
        <stop offset="0" stop-color="#6b6d72" />
        <stop offset="0.35" stop-color="#2a2b2f" />
        <stop offset="1" stop-color="#0b0b0d" />
      </radialGradient>
      <radialGradient id={`${id}white`} cx="0.38" cy="0.32" r="0.78">
        <stop offset="0" stop-color="#fff" />
        <stop offset="0.55" stop-color="#f3f0e9" />
        <stop offset="1" stop-color="#c4bfb3" />
      </radialGradient>
    </defs>
  );
}

interface PieceProps {
  stone: Stone;
  grid: Grid;
  look: Look;
  shading: string;
  state?: string;
}

export function Piece(props: PieceProps) {
  const { stone, grid, look, shading, state } = props;
  const seen = useRef({ colour: stone.colour, turned: false });
  if (seen.current.colour !== stone.colour) seen.current = { colour: stone.colour, turned: true };
  return useMemo(
    () => drawPiece(props, seen.current.turned),
    [stone.at, stone.colour, stone.label, stone.faint, grid, look, shading, state],
  );
}

function drawPiece({ stone, grid, look, shading, state = stone.faint ?? "placed" }: PieceProps, turned: boolean) {
  const labelled = stone.label !== undefined;
  return (
    <g
      class={`piece piece-${stone.colour} piece-${state}${labelled ? " piece-labelled" : ""}`}
      transform={place(stone.at, grid)}
      data-at={stone.at}
    >
      {look === "felt" ? (
        // The key starts the turn afresh with each change of colour.
        <g key={stone.colour} class={turned ? "disc-turned" : undefined}>
          <circle class="disc-face" r="0.42" fill={`url(#${shading}${stone.colour})`} />
          {turned && <circle class="disc-back" r="0.42" fill={`url(#${shading}${opposite(stone.colour)})`} />}
        </g>
      ) : look === "wood" ? (
        <>
          <circle class="piece-shadow" cx="0.035" cy="0.055" r="0.475" />
          <circle r="0.47" fill={`url(#${shading}${stone.colour})`} />
        </>
      ) : stone.colour === "black" ? (
        <path class="piece-ink" d="M-.27-.28Q0-.03.28.27M.27-.28Q-.03 0-.27.28" />
      ) : (
        <circle class="piece-ink" r="0.29" />
      )}
      {labelled && <text class={String(stone.label).length > 2 ? "piece-long" : undefined}>{stone.label}</text>}
    </g>
  );
}

export function Marking({ mark, grid, look, wide }: { mark: Mark; grid: Grid; look: Look; wide: boolean }) {
  return (
    <g class={`mark mark-${mark.kind}${wide ? " mark-wide" : ""}`} transform={place(mark.at, grid)} data-at={mark.at}>
      {shapeOf(mark, look, wide)}
      {mark.label !== undefined && <text>{mark.label}</text>}
    </g>
  );
}

function shapeOf(mark: Mark, look: Look, wide: boolean) {
  switch (mark.kind) {
    case "last":
      return look === "paper" ? <rect x="-0.5" y="-0.5" width="1" height="1" /> : <circle r={wide ? 0.46 : 0.13} />;
    case "open":
      return <circle r={mark.label === undefined ? 0.12 : 0} />;
    case "black-territory":
    case "white-territory":
      return <rect x="-0.17" y="-0.17" width="0.34" height="0.34" />;
    case "forbidden":
    case "barred":
      return <path d="M-.16.16A.226.226 0 1 1 .16-.16A.226.226 0 1 1-.16.16L.16-.16" />;
    default:
      return <circle r="0.36" />;
  }
}

export function Stroke({ line, grid }: { line: Line; grid: Grid }) {
  const points = line.points.map((point) => grid.locate(point)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return <polyline class={`board-line board-line-${line.kind}`} points={points.join(" ")} />;
}

/** Dims the points outside a zone and outlines it. */
export function Zone({ zone: [least = 0, most = Infinity], size }: { zone: readonly number[]; size: number }) {
  const centre = (size - 1) / 2;
  const square = (reach: number) => {
    const side = 2 * reach + 1;
    return `M${centre - side / 2} ${centre - side / 2}h${side}v${side}h${-side}z`;
  };
  const edges = (most < centre ? square(most) : "") + (least > 0 ? square(least - 1) : "");
  return (
    <g class="board-zone">
      <path class="board-zone-shade" d={(most < centre ? square(centre + 2) : "") + edges} />
      <path class="board-zone-edge" d={edges} />
    </g>
  );
}
