// What the client adds to the generated types of the protocol.
import type { Notice, Snapshot } from "../../wire.gen";

/** A whole snapshot, or the fields of one that have changed. */
export interface TableEvent extends Partial<Snapshot> {
  table: number;
  seq: number;
  /** The `seq` that this event follows, if not the one before its own. */
  base?: number;
  /** Appended to `moves`. */
  add?: string[];
  /** Appended to `stones`. */
  put?: string;
}

/** Each operation reads its own fields. */
export interface Command {
  op: string;
  table?: number;
  step?: number;
  [field: string]: unknown;
}

export type Details = Pick<Notice, "reason" | "until" | "text"> & { room?: string };

/** The referee or the site said no. The code `offline` is our own: no answer came. */
export class Refusal extends Error {
  readonly reason?: string;
  /** The end of a ban or a mute, and the moderator's words. */
  readonly until?: number;
  readonly text?: string;
  /** Where to go instead, with `other-room`. */
  readonly room?: string;

  constructor(
    readonly code: string,
    { reason, until, text, room }: Details = {},
  ) {
    super(code);
    Object.assign(this, { reason, until, text, room });
  }
}

export const isRefusal = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Refusal && codes.includes(error.code);
