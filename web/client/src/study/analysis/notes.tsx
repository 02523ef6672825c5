import { signal } from "@preact/signals";
import type { BoardProps, Mark, Stone } from "../../board/board";
import { t } from "../../lib/i18n";
import { pointOf } from "./actions";
import { variationLetter } from "./moves";
import { comment, line, study, update } from "./state";
import { annotate } from "./tree";

/** What a tap on the board writes there, while it does not play. Empty stands for the next free letter. */
const writing = signal<string | undefined>(undefined);

const labels = () => line.value[study.value.at]?.notes?.labels ?? [];

const nextLetter = (): string =>
  [..."abcdefghijklmnopqrstuvwxyz"].find((letter) => labels().every(([, text]) => text !== letter)) ?? "?";

function toggle(point: string): void {
  const others = labels().filter(([at]) => at !== point);
  const added = others.length < labels().length ? [] : [[point, writing.value?.trim() || nextLetter()] as const];
  update(annotate(study.value, { labels: [...others, ...added] }));
}

/** What a board does differently while labels are being written. */
export const labelling = (): Partial<BoardProps> =>
  writing.value === undefined ? {} : { canPlay: () => true, onPlay: toggle, next: undefined, confirm: "never" };

function LabelTool() {
  const on = writing.value !== undefined;
  return (
    <>
      <button type="button" class="small" aria-pressed={on} onClick={() => (writing.value = on ? undefined : "")}>
        {t("analysis.labels")}
      </button>
      {on && (
        <label class="study-label hint">
          <input
            maxLength={2}
            placeholder={nextLetter()}
            value={writing.value}
            onInput={(event) => (writing.value = event.currentTarget.value)}
          />
          {t("analysis.labels.how")}
        </label>
      )}
    </>
  );
}

/** Where the comment and the labels of the position shown are written. */
export function Notes() {
  const text = line.value[study.value.at]?.notes?.comment ?? "";
  return (
    <div class="row study-notes">
      <textarea
        name="comment"
        rows={text.length > 80 || text.includes("\n") ? 5 : 1}
        aria-label={t("analysis.comment")}
        placeholder={t("analysis.comment.short")}
        value={text}
        onInput={(event) => comment(event.currentTarget.value)}
      />
      <LabelTool />
    </div>
  );
}

/** Adds the labels of the position shown, and letters where its line divides, on the points that `above` leaves free. */
export function labelled(stones: readonly Stone[], above: readonly Mark[]): { stones: Stone[]; marks: Mark[] } {
  const { children = [] } = line.value[study.value.at] ?? {};
  const forks = children.length > 1 ? children.map(({ move }, i) => [pointOf(move), variationLetter(i)] as const) : [];
  const texts = new Map([...forks, ...labels()].map(([at, text]) => [at, [...text].slice(0, 2).join("")]));
  const taken = new Set([...stones, ...above.filter(({ label }) => label !== undefined)].map(({ at }) => at));
  return {
    // A stone bears its label itself, so that its colour still shows.
    stones: stones.map((stone) => ({ ...stone, label: texts.get(stone.at) ?? stone.label })),
    marks: [
      ...[...texts].flatMap(([at, label]): Mark[] => (at && !taken.has(at) ? [{ at, kind: "note", label }] : [])),
      ...above,
    ],
  };
}
