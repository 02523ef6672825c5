import { useState } from "preact/hooks";
import type { Line, Stone } from "../../board/board";
import { type Reason, useAnswer } from "./server";

/** While it is asking, a click on the board explains the point instead of playing it. */
export function useWhy(position: string, possible: boolean, question: object) {
  const [wanted, setWanted] = useState(false);
  const [asked, setAsked] = useState<{ position: string; point: string; shown?: Reason }>();
  const asking = wanted && possible;
  const current = asking && asked?.position === position ? asked : undefined;
  const { answer, failure } = useAnswer<object, Reason>("why", current && { ...question, point: current.point });
  const reason = answer && (current?.shown ?? answer);
  return {
    asking,
    answer,
    reason,
    failure,
    ...(reason ? illustrate(reason) : { stones: [], lines: [] }),
    toggle: () => setWanted(!wanted),
    ask: (point: string) => setAsked({ position, point }),
    show: (shown: Reason) => setAsked(current && { ...current, shown }),
  };
}

/** The lines and imagined stones that show one reason, or all that the stone asked about makes. */
function illustrate(reason: Reason): { stones: Stone[]; lines: Line[] } {
  const shapes = reason.line ? [reason] : (reason.because ?? []);
  return {
    stones: reason.imagined.map((at) => ({ at, colour: "black", faint: "offer" })),
    lines: shapes.flatMap(({ line, false: unreal }): Line[] =>
      line ? [{ points: line, kind: unreal ? "note" : "foul" }] : [],
    ),
  };
}

interface ReasonsProps {
  reasons: readonly Reason[];
  shown: Reason;
  onShow(reason: Reason): void;
}

export function Reasons({ reasons, shown, onShow }: ReasonsProps) {
  return (
    <ul class="study-reasons plain">
      {reasons.map((reason) => (
        <li key={reason.text}>
          <button type="button" aria-pressed={reason === shown} onClick={() => onShow(reason)}>
            {reason.text}
          </button>
          {reason.because && <Reasons reasons={reason.because} shown={shown} onShow={onShow} />}
        </li>
      ))}
    </ul>
  );
}
