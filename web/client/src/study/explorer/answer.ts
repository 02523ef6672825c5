import { useEffect, useState } from "preact/hooks";
import { hasMessage, t } from "../../lib/i18n";
import type { View } from "../../wire.gen";

/** Games by who won. One whose result is not known is in `total` alone. */
export interface Results {
  total: number;
  black: number;
  draw: number;
  white: number;
}

export interface Continuation extends Results {
  at: string;
  same?: string[];
}

export interface Listed {
  url: string;
  collection?: string;
  black: string;
  white: string;
  result?: "black" | "white" | "draw";
  rating?: number;
  date?: string;
  event?: string;
  next?: string;
}

export interface Answer extends Results {
  moves: Continuation[];
  games: Listed[];
  layout?: View["layout"];
  openings: string[];
  indexing?: boolean;
}

/** Somebody who steps through a game, or types a name, asks nothing on the way. */
const PAUSE_MS = 120;
const RETRY_MS = 3000;

interface Outcome {
  query?: string;
  answer?: Answer;
  problem?: string;
}

async function look(query: string, signal: AbortSignal): Promise<Outcome & { again: boolean }> {
  try {
    const response = await fetch(`/api/v1/explorer?${query}`, { signal });
    const body = await response.json();
    if (response.ok) return { answer: body, again: body.indexing === true };
    if (response.status === 400 || response.status === 403) {
      const id = `explorer.error.${body.error}`;
      return { problem: t(hasMessage(id) ? id : "explorer.error.other"), again: response.status === 403 };
    }
  } catch {
    // The hall is away, as it is for any other status.
  }
  return { problem: t("explorer.offline"), again: true };
}

/** Gives the latest outcome, and whether it is that of this query. It asks again while that may change by itself. */
export function useExplorer(query: string): Outcome & { current: boolean } {
  const [latest, setLatest] = useState<Outcome>({});
  useEffect(() => {
    const leaving = new AbortController();
    const ask = async () => {
      const { again, ...outcome } = await look(query, leaving.signal);
      if (leaving.signal.aborted) return;
      setLatest({ query, ...outcome });
      if (again) timer = setTimeout(ask, RETRY_MS);
    };
    let timer = setTimeout(ask, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      leaving.abort();
    };
  }, [query]);
  return { ...latest, current: latest.query === query };
}
