// What the site says of puzzles, and the asking.
import { useRef, useState } from "preact/hooks";
import type { Colour } from "../board/points";
import { hasMessage, t } from "../lib/i18n";
import type { Refusal } from "../room/net/messages";
import { callSite } from "../room/net/site";
import type { Ending } from "../study/position";
import type { Prompt, View } from "../wire.gen";

/** What the server wrote into the page. */
export interface Setup {
  mode: "daily" | "rated" | "run" | "own" | "one";
  id?: string;
  games: string[];
  /** By game, and under "" all. */
  themes: Record<string, string[]>;
  member: boolean;
  seconds: number;
  misses: number;
}

/** A puzzle with its solver's latest try. */
export interface Puzzle extends Pick<View, "size" | "layout" | "start"> {
  id: string;
  game: string;
  moves: string[];
  colour: Colour;
  goal: string;
  /** What `moves` and `line` do, as in a snapshot. */
  stones: string;
  step: number;
  state: "open" | "solved" | "wrong" | "given-up";
  tries?: string[];
  /** Both sides' moves. After the first `played` comes the refutation, or the rest of the win. */
  line?: string[];
  played: number;
  proven?: string;
  prompt?: Prompt;
  ending?: Ending;
  rated: boolean;
  outcome?: "solved" | "failed";
  gain?: number;
  about?: { theme: string; rating: number; source?: string; analysis?: string; threat?: string[] };
}

export interface Run {
  number: number;
  game: string;
  leftMs: number;
  solved: number;
  missed: number;
  toBeat: number;
  puzzles?: { id: string; solved: boolean }[];
  bests?: Record<string, number>;
}

export interface Answer {
  puzzle?: Puzzle;
  solver: { rating: number; solved: number; failed: number };
  run?: Run;
  /** A move that was taken back, and perhaps a reply that seems to hold. */
  unproven?: string[];
}

type Question = [method: string, path: string, body?: object];

export interface Desk {
  answer?: Answer;
  /** When that came, by performance.now. */
  received: number;
  busy: boolean;
  problem?: string;
  ask(...question: Question): Promise<void>;
  /** Sends the question that failed once more, which is always safe. */
  retry(): void;
}

/** Holds the site's answer to the latest question. */
export function useDesk(): Desk {
  const [state, setState] = useState<Omit<Desk, "ask" | "retry">>({ received: 0, busy: false });
  const latest = useRef<Question>(undefined);

  async function ask(...question: Question) {
    latest.current = question;
    setState((old) => ({ ...old, busy: true, problem: undefined }));
    const [method, path, body] = question;
    const outcome = await callSite<Answer>(method, `puzzles/${path}`, body).then(
      (answer) => ({ answer, received: performance.now() }),
      ({ code }: Refusal) => ({
        problem: t(`puzzles.error.${hasMessage(`puzzles.error.${code}`) ? code : "offline"}`),
      }),
    );
    if (latest.current === question) setState((old) => ({ ...old, ...outcome, busy: false }));
  }
  return { ...state, ask, retry: () => latest.current && ask(...latest.current) };
}
