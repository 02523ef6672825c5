import type { Colour, Mark } from "../../board/board";
import { describeLead } from "../../computer/losses";
import { t } from "../../lib/i18n";
import type { View } from "../../wire.gen";
import { moveName } from "../position";
import type { Advice, Candidate, Thought } from "./thinking";

/** Numbers the candidates on the board. Twins share a number. */
export const rankMarks = (advice?: Advice): Mark[] =>
  (advice?.candidates ?? []).flatMap(({ line: [first = "pass"], twins = [] }, i) =>
    first === "pass" ? [] : [first, ...twins].map((at): Mark => ({ at, kind: i ? "note" : "good", label: i + 1 })),
  );

function describeValue({ chance, margin, proven }: Candidate): string {
  if (margin !== undefined) return describeLead({ by: margin, exact: proven });
  return proven ? t("analysis.engine.wins") : `${chance}%`;
}

interface CandidatesProps extends Thought {
  wanted: boolean;
  colour: Colour;
  layout?: View["layout"];
  title?: string;
  caveat?: string;
  onPlay(move: string): void;
  onLine(moves: readonly string[]): void;
}

/** The engine's best few moves. A tap on one plays it, and a tap on its line adds that as a variation. */
export function Candidates(props: CandidatesProps) {
  const { advice, problem, busy, layout } = props;
  if (!props.wanted) return null;
  const names = (moves: readonly string[], between: string) =>
    moves.map((move) => moveName(move, layout)).join(between);
  const about = [
    advice && (props.title ?? t(`analysis.engine.for.${props.colour}`)),
    advice?.depth && t("analysis.engine.depth", { number: advice.depth }),
    busy && t("computer.thinking"),
  ];
  return (
    <div class="study-engine" aria-busy={!!busy} data-depth={advice?.depth}>
      <p class="small muted">{about.filter(Boolean).join(" · ")}</p>
      {problem && (
        <p class="small bad" role="alert">
          {problem}
        </p>
      )}
      <ol class="plain">
        {advice?.candidates?.map((candidate, i) => {
          const [first = "", ...rest] = candidate.line;
          return (
            <li key={i}>
              <span class="study-number">{i + 1}</span>
              <button type="button" class="study-candidate" onClick={() => props.onPlay(first)}>
                {names([first, ...(candidate.twins ?? [])], " = ")}
              </button>
              <span class="study-value">{describeValue(candidate)}</span>
              {rest.length > 0 && (
                <button
                  type="button"
                  class="study-line"
                  title={t("analysis.engine.add-line")}
                  onClick={() => props.onLine(candidate.line)}
                >
                  {names(rest, " ")}
                </button>
              )}
            </li>
          );
        })}
      </ol>
      {advice && props.caveat && <p class="hint">{props.caveat}</p>}
    </div>
  );
}
