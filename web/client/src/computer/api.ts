import { shownName } from "../board/points";
import { hasMessage, t } from "../lib/i18n";
import type { View } from "../wire.gen";

export interface Advice {
  at: string;
  /** The percentage of the points that Black can expect. */
  chance: number;
  /** A proven win, played out to its five. */
  win?: string[];
}

export interface Mistake {
  /** Counted from 1. */
  move: number;
  played: string;
  better: string[];
}

export interface Review {
  /** Black's chance at the start and after each move. */
  chances: number[];
  losing?: Mistake;
  missed?: Mistake[];
  /** What a game that is counted counts. It has the next two in place of the two above. */
  unit?: string;
  /** Black's, beside the chances. */
  leads?: Lead[];
  losses?: Loss[];
}

export interface Lead {
  by: number;
  exact?: boolean;
}

export interface Loss extends Mistake, Lead {
  /** What the better moves do to the board. */
  stones: string;
}

export interface Progress {
  done: number;
  total: number;
  review?: Review;
}

/** Posts to the engine's API. A refusal is thrown as an error whose message is its code. */
export async function ask<T>(path: string, body: object, signal: AbortSignal): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/v1/${path}`, { method: "POST", headers, body: JSON.stringify(body), signal });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Words a refusal's code, or any other failure. */
export function explain(code: string | undefined): string {
  return t(hasMessage(`computer.error.${code}`) ? `computer.error.${code}` : "computer.error.other");
}

/** Words an action such as "h8", "pass" or "choose:black" as a suggestion. */
export function suggestion(action: string, layout?: View["layout"]): string {
  const [kind, value = action] = action.split(":");
  const id = `computer.hint.${kind === "declare" ? kind : value}`;
  return t("computer.hint-is", { move: hasMessage(id) ? t(id, { number: value }) : shownName(value, layout) });
}

export const chances = (black: number) => ({ black, white: 100 - black });
