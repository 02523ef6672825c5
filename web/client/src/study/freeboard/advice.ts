import { useEffect, useState } from "preact/hooks";
import { ask, explain } from "../../computer/api";
import type { Study } from "./lines";

interface Advice {
  at: string;
  proven: boolean;
  margin?: number;
  margins?: Record<string, number>;
  territory?: string;
}

/** Somebody who steps through a game asks nothing about the positions on the way. */
const PAUSE_MS = 250;

/** The engine's view of the position after some moves. Without moves it asks nothing. */
export function useMargins(
  game: string,
  { options, record }: Study,
  moves?: readonly string[],
): { advice?: Advice; problem?: string } {
  const key = moves && JSON.stringify([options, record, moves]);
  const [latest, setLatest] = useState<{ key?: string; advice?: Advice; problem?: string }>({});
  useEffect(() => {
    if (!moves) return undefined;
    const leaving = new AbortController();
    const request = () =>
      ask<Advice>(`analysis/${game}/advice`, { options, record, moves }, leaving.signal).then(
        (advice) => setLatest({ key, advice }),
        (error: Error) => leaving.signal.aborted || setLatest({ key, problem: explain(error.message) }),
      );
    const timer = setTimeout(request, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      leaving.abort();
    };
  }, [key]);
  return latest.key === key ? latest : {};
}
