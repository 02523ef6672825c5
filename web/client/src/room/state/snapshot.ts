// What follows from a snapshot without knowing any game's rules.
import type { Colour } from "../../board/board";
import type { Snapshot } from "../../wire.gen";
import type { TableEvent } from "../net/messages";

/** A field that an event sets to null is gone. */
export function merge(before: Partial<Snapshot>, { add = [], put = "", full, base, ...fields }: TableEvent): Snapshot {
  const entries = Object.entries({ ...before, ...fields }).filter(([, value]) => value !== null);
  const { moves = [], stones = "", ...after } = Object.fromEntries(entries) as Partial<Snapshot>;
  return { seats: [null, null], ...after, moves: [...moves, ...add], stones: stones + put } as Snapshot;
}

export const colourOfSeat = ({ blackSeat = 0 }: Snapshot, seat: number): Colour =>
  seat === blackSeat ? "black" : "white";

/** The colour of the stone that is asked for. */
export function nextColour(snapshot: Snapshot): Colour {
  const seat = snapshot.seats.findIndex((each) => each?.nick === snapshot.turn);
  return (snapshot.prompt?.colour as Colour | undefined) ?? colourOfSeat(snapshot, seat);
}

/** Tells whether the prompt lets a point be chosen. */
export const isOpen = ({ prompt }: Snapshot, at: string, empty: boolean): boolean =>
  prompt?.only ? prompt.only.includes(at) : empty && !prompt?.closed?.includes(at);

/** False until a player has made a move that stands. */
export const isPlayed = ({ moves, dealt = 0 }: Snapshot): boolean => moves.length > dealt;

export const againstComputer = ({ seats }: Snapshot): boolean => seats.some((seat) => seat?.kind === "computer");

/** Which seat's colour and clock belong to whoever sits in this one. After a game they stay with its players; -1 for others. */
export function sideOf(snapshot: Snapshot, seat: number): number {
  const { status, seats, black, white, blackSeat = 0 } = snapshot;
  if (status !== "over") return status === "playing" ? seat : -1;
  const nick = seats[seat]?.nick;
  return !nick ? -1 : nick === black ? blackSeat : nick === white ? 1 - blackSeat : -1;
}

/** The next game would be between the same two, on the same terms. */
export const isRematch = (snapshot: Snapshot): boolean =>
  snapshot.status === "over" && !snapshot.newTerms && sideOf(snapshot, 0) >= 0 && sideOf(snapshot, 1) >= 0;
