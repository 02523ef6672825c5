// The JSON of docs/protocol.md.
import type { Capture, Look } from "../board/board";

export interface Settings {
  game: string;
  opening: string;
  minutes: number;
  increment: number;
  rated: boolean;
  noTakebacks?: boolean;
  showFouls?: boolean;
  minRating?: number;
  private?: boolean;
}

export interface Prefs {
  noInvitations?: boolean;
  whispers?: "all" | "contacts" | "nobody";
  silent?: boolean;
  look?: Look;
  confirm?: "touch" | "always" | "never";
  last?: Settings;
}

export interface Self {
  nick: string;
  kind: string;
  role?: string;
  ratings?: Record<string, number>;
  prefs: Prefs;
  blocked?: string[];
  mutedUntil?: number;
  seeking?: Settings;
}

export interface Welcome extends Self {
  tables: number[] | null;
  now: number;
}

export interface Pulse {
  seqs?: Record<string, number>;
  paused?: boolean;
}

export interface Player {
  nick: string;
  kind?: string;
  rating?: number;
  country?: string;
}

export interface Seat extends Player {
  ready?: boolean;
  hidden?: boolean;
  vacant?: boolean;
  away?: number;
}

export interface Prompt {
  op: "move" | "choose" | "declare" | "offer" | "pick";
  pass?: boolean;
  zone?: number[];
  choices?: string[];
  most?: number;
  left?: number;
  barred?: string[];
}

export type Status = "waiting" | "playing" | "over";

export interface Snapshot {
  table: number;
  seq: number;
  step: number;
  status: Status;
  settings: Settings;
  size: number;
  owner?: string;
  event?: number;
  seats: (Seat | null)[];
  people?: string[];
  present: number;
  code?: string;
  opener?: string;
  blackSeat?: number;
  black?: string;
  white?: string;
  moves: string[];
  taken?: Capture[];
  pairs?: number[];
  turn?: string;
  prompt?: Prompt;
  offers?: string[];
  declared?: number;
  openingName?: string;
  forbidden?: string[];
  clocks?: number[];
  paused?: string;
  proposal?: { kind: string; by: string };
  result?: string;
  end?: string;
  noColours?: boolean;
  line?: string[];
  foul?: { kind: string; at: string; lines?: string[][] };
  ratings?: { nick: string; before: number; after: number }[];
}

export interface TableEvent extends Partial<Snapshot> {
  table: number;
  seq: number;
  full?: boolean;
  base?: number;
  add?: string[];
}

export interface Line {
  nick: string;
  text: string;
  at: number;
  to?: string;
  watching?: boolean;
}

export interface TableRow extends Settings {
  table: number;
  status: Status;
  players?: Player[];
  present: number;
  event?: number;
}

export interface PlayerRow extends Player {
  monthly?: number;
  table?: number;
  seated?: boolean;
}

export interface Notice {
  type: string;
  table?: number;
  seq?: number;
  lines?: Line[];
  reason?: string;
  from?: string;
  row?: TableRow;
  self?: Self;
}

export interface LobbyNews {
  lobby: number;
  now: number;
  online: number;
  open: number;
  games: number;
  paused?: boolean;
  partial?: boolean;
  tables?: TableRow[];
  closed?: number[];
  players?: PlayerRow[];
  left?: string[];
  chat?: Line[];
}

export interface Page<Row> {
  lobby: number;
  total: number;
  rows: Row[] | null;
  /** How many rows a page may have; fewer than asked for on a throttled link. */
  limit?: number;
  /** The least time between fetches that the reader did not ask for. */
  refresh?: number;
}

export interface Command {
  op: string;
  table?: number;
  step?: number;
  [field: string]: unknown;
}

export const MAX_CHAT_LENGTH = 400;

/** The referee or the site said no. The code `offline` is our own: no answer came. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly reason?: string,
  ) {
    super(code);
  }
}

export const isRefusal = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Refusal && codes.includes(error.code);
