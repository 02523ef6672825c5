import type { Game, Step } from "../replay/data";
import { spellAction } from "./actions";

function actionOf({ kind, value }: Step): string {
  if (kind === "place" || kind === "pass") return value;
  return `${kind === "swap" || kind === "keep" ? "choose" : kind}:${value}`;
}

/** The fields of a link that bring a game's opening rule and decisions, unless the hall dealt its opening. */
export function underItsRule({ opening, steps }: Game, at: number): Record<string, string> {
  if (opening === "none" || steps.some(({ player }) => player === -1)) return {};
  return { opening, moves: steps.map((step) => spellAction(actionOf(step))).join(""), at: String(at) };
}
