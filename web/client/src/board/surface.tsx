import { useMemo } from "preact/hooks";
import { type Grid, shownName } from "./points";

export type Look = "wood" | "paper" | "felt";

/** The rim around the cells, which holds the coordinates. One unit is one cell; points lie on whole numbers. */
export const RIM = 0.62;

export const viewBox = (size: number): string => `${-0.5 - RIM} ${-0.5 - RIM} ${size + 2 * RIM} ${size + 2 * RIM}`;

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** Everything that stays the same through a game: the wood or paper, the lines and the coordinates. */
export function Surface({ grid, look }: { grid: Grid; look: Look }) {
  const { size } = grid;
  return useMemo(
    () => (
      <svg class="board-layer board-surface" viewBox={viewBox(size)} aria-hidden="true">
        {look === "wood" ? <Wood {...grid} /> : look === "felt" ? <Felt size={size} /> : <Paper size={size} />}
        <g class="board-coordinates">
          {range(size).map((i) => (
            <g key={i}>
              <text x={i} y={size - 0.5 + RIM * 0.42}>
                {shownName(grid.name(i, 0), grid.layout).charAt(0)}
              </text>
              <text x={-0.5 - RIM * 0.46} y={i}>
                {grid.name(0, i).slice(1)}
              </text>
            </g>
          ))}
        </g>
      </svg>
    ),
    [grid, look],
  );
}

function Wood({ size, layout }: Grid) {
  const last = size - 1;
  const centre = last / 2;
  const starLines = size > 9 ? [3, last - 3] : [];
  if (layout === "goban" && size !== 13) starLines.push(...(size > 9 ? [centre] : [2, last - 2]));
  const stars = starLines.flatMap((x) => starLines.map((y) => [x, y]));
  return (
    <>
      <Grain size={size} />
      <path class="board-lines" d={lattice(range(size), 0, last)} />
      <rect class="board-frame" width={last} height={last} />
      {stars.map(([x, y]) => (
        <circle key={`${x} ${y}`} class="board-star" cx={x} cy={y} r="0.08" />
      ))}
      {size % 2 === 1 && <circle class="board-star board-centre" cx={centre} cy={centre} r="0.11" />}
    </>
  );
}

function Paper({ size }: { size: number }) {
  const corner = size / 2 - 1;
  const edges = range(size + 1).map((i) => i - 0.5);
  return (
    <>
      {size % 2 === 1 && <rect class="board-centre" x={corner} y={corner} width="1" height="1" />}
      <path class="board-lines" d={lattice(edges, -0.5, size - 0.5)} />
    </>
  );
}

function Felt({ size }: { size: number }) {
  const edges = range(size + 1).map((i) => i - 0.5);
  const dots = [1.5, size - 2.5];
  return (
    <>
      <rect class="board-cloth" x="-0.5" y="-0.5" width={size} height={size} />
      <path class="board-lines" d={lattice(edges, -0.5, size - 0.5)} />
      {dots.flatMap((x) => dots.map((y) => <circle key={`${x} ${y}`} class="board-star" cx={x} cy={y} r="0.05" />))}
    </>
  );
}

const lattice = (places: number[], from: number, to: number): string =>
  places.map((at) => `M${at} ${from}V${to}M${from} ${at}H${to}`).join("");

/** Plain curves: a noise filter looks no better and takes a phone far longer to paint. */
function Grain({ size }: { size: number }) {
  const count = 90;
  const span = size + 3;
  const noise = (n: number) => Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;
  return (
    <g class="board-grain">
      {range(count).map((i) => {
        const x = ((i + noise(i)) / count) * span - 2;
        const sway = Math.sin(i / 11) * 0.7;
        return (
          <path
            key={i}
            d={`M${x} -2c${sway} ${span * 0.35} ${-sway * 0.6} ${span * 0.6} ${sway * 0.4} ${span}`}
            stroke-width={0.015 + noise(i + 200) ** 3 * 0.16}
            opacity={0.03 + noise(i + 400) * 0.08}
          />
        );
      })}
    </g>
  );
}
