import { useLayoutEffect } from "preact/hooks";
import type { Colour } from "../../board/board";
import type { Prompt, View } from "../../wire.gen";
import { withPasses } from "../analysis/grafts";
import { useAnswer } from "../analysis/server";
import { study } from "../analysis/state";
import { movesOfLine } from "../analysis/tree";
import type { Ending } from "../position";
import type { Named } from "../records";

/** The server's rulings on a line: the start, then the position after each action. */
interface Line extends View {
  tally?: string;
  moves: string[];
  stones: string;
  positions: { moves: number; next: Colour; prompt?: Prompt; tally?: number[]; forced?: boolean }[];
  ending?: Ending;
  illegal?: string;
  about: Named;
  setUp?: boolean;
}

/** The rulings on the line looked at, and the step of them that is shown. Until a new line is ruled on, the last one stays, up to where they part. */
export function useRulings() {
  const { start, at, root } = study.value;
  const moves = movesOfLine(study.value);
  const question = { options: start.options, record: start.record, moves };
  const { latest, answer, failure } = useAnswer<object, Line>(`${start.game}/line`, question);

  const { positions = [], moves: ruled = [] } = latest?.answer ?? {};
  const parting = answer ? -1 : ruled.findIndex((move, i) => move !== moves[i]);
  const reached = positions.findIndex((each) => each.moves >= (parting < 0 ? at : Math.min(parting, at)));
  const step = reached < 0 ? positions.length - 1 : reached;

  // A forced pass joins the tree, and the board never rests before one. Neither is a step to undo.
  useLayoutEffect(() => {
    if (!answer) return;
    const passed = withPasses(study.value, answer.moves);
    const rest = Math.max(passed.at, positions[step]?.moves ?? 0);
    if (passed !== study.value || rest !== at) study.value = { ...passed, at: rest };
  }, [answer, at, root]);

  return { line: latest?.answer, step, pending: !answer, failure, illegal: answer?.illegal };
}
