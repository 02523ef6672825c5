// What the board shows and asks under an opening rule. All that it knows of the rule is the hall's Turn.
import { useState } from "preact/hooks";
import type { Stone } from "../../board/board";
import { t } from "../../lib/i18n";
import { moveName } from "../position";
import { moveOf } from "./actions";
import { wayTo } from "./grafts";
import { type Rulings, type Turn, useAnswer } from "./server";
import { line, playLine, playMove, study } from "./state";

export function actionName(action: string): string {
  const move = moveOf(action);
  if (move) return moveName(move);
  const [kind, value = ""] = action.split(":");
  if (kind === "offer") return t("replay.offer", { point: value });
  if (kind === "declare") return t("replay.declare", { count: value });
  return t(value === "black" || value === "white" ? `analysis.takes.${value}` : `replay.choose.${value}`);
}

export const offered = (turn?: Turn): Stone[] =>
  turn?.offers?.map((at) => ({ at, colour: "black", faint: "offer" })) ?? [];

/** Plays points as a turn takes them, and has the hall say why it refuses one. */
export function useTurn(turn: Turn | undefined, moves: readonly string[]) {
  const { start } = study.value;
  const position = JSON.stringify([start, moves]);
  const [tried, setTried] = useState<{ position: string; point: string }>();
  if (tried && tried.position !== position) setTried(undefined);
  const refused = tried?.position === position ? tried.point : undefined;

  const actionAt = (point: string) => (turn?.op === "offer" || turn?.op === "pick" ? `${turn.op}:${point}` : point);
  const allows = (point: string) => turn?.only?.includes(point) ?? !turn?.closed?.includes(point);
  const refuse = (point: string) => turn && setTried({ position, point });
  /** A stone from a list goes the way that the study already has, and else skips what is due, as a record without swaps does. */
  const add = (action: string, rest: readonly string[] = []) => {
    const way = wayTo(line.value[study.value.at], action) ?? [action];
    playLine([...way, ...rest], way.length);
  };
  const { answer } = useAnswer<object, Rulings>(
    "line",
    refused && !turn?.answers ? { ...start, moves: [...moves, actionAt(refused)] } : undefined,
  );
  return {
    canPlay: (point: string) => !turn?.answers && allows(point),
    refuse,
    refusal: refused && turn?.answers ? t("analysis.decide-first") : answer?.illegal,
    play: (point: string) => (allows(point) ? add(actionAt(point)) : refuse(point)),
    playLine: ([first = "", ...rest]: readonly string[]) => add(turn?.op === "pick" ? actionAt(first) : first, rest),
  };
}

export function Decision({ turn }: { turn?: Turn }) {
  if (!turn?.answers) return null;
  return (
    <fieldset class="row study-answers" aria-label={turn.guide}>
      {turn.answers.map(({ action, label }) => (
        <button key={action} type="button" class="small primary" onClick={() => playMove(action)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}
