import { t } from "../../lib/i18n";
import { colourAfter, moveName } from "../position";
import { MoveList } from "../stepper";
import { comment, goTo, line, study, update } from "./state";
import { cut, play, promote } from "./tree";

export const variationLetter = (index: number): string =>
  index < 26 ? String.fromCharCode(65 + index) : `${index + 1}`;

/** The line being looked at, and the variations from the position shown. */
export function Line() {
  const { start, at, path } = study.value;
  const nodes = line.value;
  const options = nodes[at]?.children ?? [];
  if (nodes.length === 1) return <p class="hint">{t("analysis.empty")}</p>;
  return (
    <>
      <MoveList at={at} flowing>
        {nodes.slice(1).map(({ move, notes }, i) => {
          const others = (nodes[i]?.children.length ?? 1) - 1;
          return (
            <li key={i}>
              <button
                type="button"
                aria-current={i + 1 === at || undefined}
                tabIndex={i + 1 === Math.max(at, 1) ? 0 : -1}
                title={notes?.comment}
                onClick={() => goTo(i + 1)}
              >
                <span class="study-number">{i + 1}</span>
                <span class={`stone ${colourAfter(i, start.next)}`} />
                <span class={notes?.comment ? "study-move study-commented" : "study-move"}>{moveName(move)}</span>
                {others > 0 && <sup title={t("analysis.variations")}>+{others}</sup>}
              </button>
            </li>
          );
        })}
      </MoveList>
      {options.length > 1 && (
        <fieldset class="row study-variations" aria-label={t("analysis.variations")}>
          {options.map(({ move }, i) => (
            <button key={i} type="button" class="small" onClick={() => update(play(study.value, move))}>
              {variationLetter(i)}: {moveName(move)}
            </button>
          ))}
        </fieldset>
      )}
      <div class="row">
        <button type="button" class="small quiet" disabled={at === 0} onClick={() => update(cut(study.value))}>
          {t("analysis.cut")}
        </button>
        {path.some((index) => index > 0) && (
          <button type="button" class="small quiet" onClick={() => update(promote(study.value))}>
            {t("analysis.promote")}
          </button>
        )}
      </div>
    </>
  );
}

export function Comment() {
  const text = line.value[study.value.at]?.notes?.comment ?? "";
  return (
    <textarea
      name="comment"
      rows={text.length > 80 || text.includes("\n") ? 5 : 1}
      aria-label={t("analysis.comment")}
      placeholder={t("analysis.comment")}
      value={text}
      onInput={(event) => comment(event.currentTarget.value)}
    />
  );
}
