import type { Colour } from "../../board/board";
import { t } from "../../lib/i18n";
import { MoveList } from "../stepper";
import { Edits } from "./edits";
import { goTo, line, playMove, study } from "./state";

export const variationLetter = (index: number): string =>
  index < 26 ? String.fromCharCode(65 + index) : `${index + 1}`;

interface LineProps {
  name(action: string): string;
  /** For each action of the line. A decision has no number, and no stone. */
  places: readonly { number?: number; colour?: Colour }[];
  /** The rules have made the latest move, which can only be deleted with the one before it. */
  forced?: boolean;
  /** Shown until there is a move. */
  hint?: string;
}

/** The line being looked at, and the variations from the position shown. */
export function Line({ name, places, forced, hint }: LineProps) {
  const { at } = study.value;
  const nodes = line.value;
  const options = nodes[at]?.children ?? [];
  if (nodes.length === 1)
    return (
      <>
        {hint && <p class="hint">{hint}</p>}
        <Edits />
      </>
    );
  return (
    <>
      <MoveList at={at} flowing>
        {nodes.slice(1).map(({ move, notes }, i) => {
          const others = (nodes[i]?.children.length ?? 1) - 1;
          const { number, colour } = places[i] ?? {};
          return (
            <li key={i} class={number ? undefined : "study-decided"}>
              <button
                type="button"
                aria-current={i + 1 === at || undefined}
                tabIndex={i + 1 === Math.max(at, 1) ? 0 : -1}
                title={notes?.comment}
                onClick={() => goTo(i + 1)}
              >
                {number && <span class="study-number">{number}</span>}
                {colour && <span class={`stone ${colour}`} />}
                <span class={notes?.comment ? "study-move study-commented" : "study-move"}>{name(move)}</span>
                {others > 0 && <sup title={t("analysis.variations")}>+{others}</sup>}
              </button>
            </li>
          );
        })}
      </MoveList>
      {options.length > 1 && (
        <fieldset class="row study-variations" aria-label={t("analysis.variations")}>
          {options.map(({ move }, i) => (
            <button key={i} type="button" class="small" onClick={() => playMove(move)}>
              {variationLetter(i)}: {name(move)}
            </button>
          ))}
        </fieldset>
      )}
      <Edits forced={forced} />
    </>
  );
}
