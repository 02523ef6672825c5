import { useEffect, useState } from "preact/hooks";
import { ask, explain } from "../../computer/api";
import { t } from "../../lib/i18n";

export interface Candidate {
  /** The move, and the play that is expected after it. */
  line: string[];
  twins?: string[];
  /** One of these, for the side that makes the move. */
  chance?: number;
  margin?: number;
  proven?: boolean;
}

export interface Advice {
  proven: boolean;
  margin?: number;
  margins?: Record<string, number>;
  territory?: string;
  candidates?: Candidate[];
  depth?: number;
  /** Another round may see further. */
  more: boolean;
}

export interface Thought {
  advice?: Advice;
  problem?: string;
  busy?: boolean;
}

/** Somebody who steps through a game asks nothing about the positions on the way. */
const PAUSE_MS = 250;

const whenVisible = (signal: AbortSignal): Promise<unknown> | undefined =>
  document.hidden
    ? new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }))
    : undefined;

async function think(path: string, question: object, signal: AbortSignal, tell: (thought: Thought) => void) {
  let advice: Advice | undefined;
  try {
    for (let round = 0, more = true; more; round++) {
      await whenVisible(signal);
      const latest = await ask<Advice>(`analysis/${path}?round=${round}`, question, signal);
      // A round in a busy hall, or on another of its engines, may see less than the one before.
      if (latest.proven || (latest.depth ?? 0) >= (advice?.depth ?? 0)) advice = latest;
      more = latest.more;
      tell({ advice, busy: more });
    }
  } catch (error) {
    if (!signal.aborted) tell({ advice, problem: explain((error as Error).message) });
  }
}

/** The engine's view of a position, while its button is pressed. Without a question it asks nothing. */
export function useThinking(path: string, question?: object) {
  const [wanted, setWanted] = useState(false);
  const key = wanted && question ? JSON.stringify(question) : undefined;
  const [latest, setLatest] = useState<Thought & { key?: string }>({});
  useEffect(() => {
    if (!key || !question) return undefined;
    const leaving = new AbortController();
    const timer = setTimeout(
      () => think(path, question, leaving.signal, (thought) => setLatest({ ...thought, key })),
      PAUSE_MS,
    );
    return () => {
      clearTimeout(timer);
      leaving.abort();
      setLatest({});
    };
  }, [key]);

  const { advice, problem, busy }: Thought = key && latest.key === key ? latest : { busy: !!key };
  const button = (
    <button type="button" class="small" aria-pressed={wanted} onClick={() => setWanted(!wanted)}>
      {t("analysis.engine")}
    </button>
  );
  return { wanted, advice, problem, busy, button };
}
