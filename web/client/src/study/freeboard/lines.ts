// A study is the line on view and the other lines that were tried, all of which the address holds.

import type { Chosen } from "../../lib/options";

export interface Study {
  options?: Chosen;
  /** The opened game as the hall wrote it, with its start, names and result. */
  record?: string;
  /** By the moves that lead to their position, joined. */
  comments?: Record<string, string>;
  /** Found as comments are: the label of each marked point. */
  marks?: Record<string, Record<string, string>>;
  moves: string[];
  /** How many of them are on the board. */
  at: number;
  others: string[][];
}

const split = (text: string | null): string[] => text?.toLowerCase().match(/pass|[a-z]\d+/g) ?? [];

function readJSON<Value>(text: string | null): Value | undefined {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function fromHash(hash: string): Study {
  const query = new URLSearchParams(hash.slice(1));
  const moves = split(query.get("moves"));
  const at = Number.parseInt(query.get("at") ?? "", 10);
  return {
    options: readJSON(query.get("options")),
    marks: readJSON(query.get("marks")),
    record: query.get("record") ?? undefined,
    comments: Object.fromEntries(
      [...query].flatMap(([name, text]) => (name.startsWith("c.") ? [[name.slice(2), text]] : [])),
    ),
    moves,
    at: Number.isNaN(at) ? moves.length : at,
    others: query.getAll("or").map(split),
  };
}

export function toHash({ options, record, comments = {}, marks, moves, at, others }: Study): string {
  const query = new URLSearchParams(options && { options: JSON.stringify(options) });
  query.set("moves", moves.join(""));
  query.set("at", `${at}`);
  for (const line of others) query.append("or", line.join(""));
  for (const [line, text] of Object.entries(comments)) if (text) query.set(`c.${line}`, text);
  if (marks) query.set("marks", JSON.stringify(marks));
  if (record) query.set("record", record);
  return `#${query}`;
}

export function withComment(study: Study, line: string, text: string): Study {
  const { [line]: _, ...comments } = study.comments ?? {};
  return { ...study, comments: text ? { ...comments, [line]: text } : comments };
}

const through = ({ moves, at, others }: Study): string[][] =>
  [moves, ...others].filter((line) => line.length > at && moves.slice(0, at).every((move, i) => line[i] === move));

/** The moves that were tried in the position shown. */
export const tried = (study: Study): string[] =>
  [...new Set(through(study).flatMap((line) => line[study.at] ?? []))].sort();

/** Goes on along the line that has this move, or begins one. No line is lost. */
export function play(study: Study, move: string): Study {
  const { moves, at, others } = study;
  const line = through(study).find((each) => each[at] === move) ?? [...moves.slice(0, at), move];
  const kept = moves.length > at ? [moves, ...others] : others;
  return { ...study, moves: line, at: at + 1, others: kept.filter((each) => each !== line) };
}
