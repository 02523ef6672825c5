import { useEffect, useState } from "preact/hooks";
import { hasMessage, t } from "../../lib/i18n";
import type { Prompt } from "../../wire.gen";
import type { Ending } from "../position";

/** What an opening rule asks for next. */
export interface Turn extends Prompt {
  guide?: string;
  offers?: string[];
  /** The actions that can be taken away from the board. */
  answers?: { action: string; label: string }[];
}

/** The server's rulings on a line: the start, then the position after each legal action. */
export interface Rulings {
  positions: { taken?: string[]; forbidden?: string[]; turn?: Turn }[];
  opening?: string;
  ending?: Ending;
  illegal?: string;
}

/** One sentence on why a point is or is not forbidden, with what to draw for it. */
export interface Reason {
  text: string;
  imagined: string[];
  line?: string[];
  false?: boolean;
  because?: Reason[];
}

/** Asks the server. An error's message is fit to be shown. */
export async function post(path: string, body: BodyInit, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/api/v1/analysis/${path}`, { method: "POST", body, signal }).catch(() => undefined);
  if (response?.ok) return response;
  const key = `http.${(await response?.json().catch(() => undefined))?.error}`;
  throw new Error(t(hasMessage(key) ? key : "analysis.offline"));
}

const RETRY_MS = 3000;

/** Gives the answer to the latest question that has one, and keeps asking while the server is away. */
export function useAnswer<Question, Answer>(path: string, question: Question | undefined) {
  const [latest, setLatest] = useState<{ body: string; question: Question; answer: Answer }>();
  const [failure, setFailure] = useState<{ body: string; message: string }>();
  const body = JSON.stringify(question);

  useEffect(() => {
    if (question === undefined) return undefined;
    const abort = new AbortController();
    let timer: number | undefined;
    const ask = async () => {
      try {
        setLatest({ body, question, answer: await (await post(path, body, abort.signal)).json() });
        setFailure(undefined);
      } catch (error) {
        if (abort.signal.aborted) return;
        setFailure({ body, message: (error as Error).message });
        timer = setTimeout(ask, RETRY_MS);
      }
    };
    void ask();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [body]);

  return {
    latest,
    answer: latest?.body === body ? latest?.answer : undefined,
    failure: failure?.body === body ? failure?.message : undefined,
  };
}
