// Turns each lesson's diagram that has an exercise into a board to try it on.
import { render } from "preact";
import { useState } from "preact/hooks";
import { Board, type Colour } from "../board/board";
import { territoryMarks } from "../board/count";
import { boardAfter } from "../board/history";
import { t } from "../lib/i18n";
import type { View } from "../wire.gen";

interface Exercise extends View {
  next: Colour;
  tries: Record<string, { right?: boolean; text: string; stones?: string; territory?: string }>;
}

function Attempts({ exercise, label }: { exercise: Exercise; label?: string }) {
  const [at, tryAt] = useState<string>();
  const { right, text, stones, territory } = (at && exercise.tries[at]) || { text: t("board.not-yet") };
  return (
    <>
      <Board
        size={exercise.size}
        layout={exercise.layout}
        label={label}
        stones={boardAfter([exercise.start, stones].filter(Boolean).join(" "), [])}
        marks={at ? [{ at, kind: right ? "last" : "bad" }, ...territoryMarks(territory)] : []}
        next={exercise.next}
        confirm="never"
        onPlay={right ? undefined : tryAt}
      />
      <p class={`learn-outcome ${right ? "good" : "bad"}`} role="status">
        {at && text}
      </p>
      {right && (
        <button type="button" class="small" onClick={() => tryAt(undefined)}>
          {t("board.again")}
        </button>
      )}
    </>
  );
}

for (const figure of document.querySelectorAll<HTMLElement>("[data-exercise]")) {
  const [diagram, root] = [figure.querySelector(".diagram"), document.createElement("div")];
  const label = diagram?.getAttribute("aria-label") ?? undefined;
  diagram?.remove();
  figure.append(root);
  render(<Attempts exercise={JSON.parse(figure.dataset.exercise ?? "")} label={label} />, root);
}
