import { signal } from "@preact/signals";
import type { LobbyNews, Notice, Pulse, Ticket, Welcome } from "../../wire.gen";
import { config } from "../config";
import { memory } from "../memory";
import { emitter } from "./emitter";
import { type Command, type Details, isRefusal, Refusal, type TableEvent } from "./messages";
import { Session } from "./session";
import { Stream } from "./stream";
import { addressesOf, fetchTicket, reachSite } from "./ticket";

export const connection = signal<"connecting" | "online" | "lost" | "stopped">("connecting");
/** Why the hall sent us away, while the connection is stopped. */
export const farewell = signal<Details>({});

export const welcomes = emitter<Welcome>();
export const tableEvents = emitter<TableEvent>();
export const notices = emitter<Notice>();
export const lobbyNews = emitter<LobbyNews>();
export const pulses = emitter<Pulse>();
export const shutOuts = emitter<void>();

let session: Session | undefined;
let hurry = () => {};
/** The address that a login has succeeded at; it is tried first from then on. */
let proven = "";
/** Lets a guest who signs up or logs in keep their places. */
const guestKey = memory<string>("localStorage", `guest.${config.room}`);

/** Sends a command, and gives its answer or throws a Refusal. A table event or notice in the answer is applied. */
export async function send<T = TableEvent>(command: Command, accept = dispatch as (answer: T) => void): Promise<T> {
  if (!session) throw new Refusal("offline");
  return session.command<T>(command, accept);
}

/** Sends a command until it is answered, across lost connections. Its `step` or `key` makes the referee count it once. */
export async function insist(command: Command): Promise<TableEvent> {
  for (;;) {
    try {
      return await send(command);
    } catch (error) {
      if (!isRefusal(error, "offline")) throw error;
    }
    await new Promise((resolve) => {
      const forget = welcomes.on(() => resolve(forget()));
    });
  }
}

/** Tries at once, even after the hall has sent us away. */
export function reconnect(): void {
  if (connection.value === "stopped") connection.value = "connecting";
  hurry();
}

/** Connects, and mends the connection for as long as the page lives. */
export async function stayConnected(delay: (attempt: number) => number): Promise<never> {
  const wake = () => (session ? session.doubt() : hurry());
  addEventListener("online", wake);
  addEventListener("offline", wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  // Somebody who is using the page should not wait their turn with those who are not.
  addEventListener("pointerdown", () => hurry());
  addEventListener("pagehide", () => session?.close());

  for (let attempt = 0; ; attempt++) {
    try {
      const began = performance.now();
      await converse(attempt);
      // A connection that fails as soon as it is made must not be retried at full speed for ever.
      attempt = performance.now() - began > 3000 ? 0 : Math.min(attempt, 2);
    } catch (error) {
      // The games of a room that is gone go on in the first.
      if (isRefusal(error, "no-such-room")) {
        const visit = new URLSearchParams(location.search).get("visit");
        location.replace(visit ? `/play?${new URLSearchParams({ visit })}` : "/play");
      }
      if (
        error instanceof Refusal &&
        !isRefusal(error, "offline", "bad-token", "rate-limited", "paused", "hall-full")
      ) {
        stop({ reason: error.code, until: error.until, text: error.text });
      }
    }
    if (connection.value !== "stopped") connection.value = "lost";
    do await rest(delay(attempt));
    while (connection.value === "stopped");
  }
}

function rest(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    hurry = resolve;
    setTimeout(resolve, milliseconds);
  });
}

function stop(why: Details): void {
  farewell.value = why;
  connection.value = "stopped";
  session?.close();
}

function dispatch(payload: Partial<Notice & TableEvent>): void {
  if (payload.type === "bye" && payload.reason === "signed-in") session?.close();
  else if (payload.type === "bye") stop(payload);
  else if (payload.type) notices.emit(payload as Notice);
  else if (payload.table && payload.step !== undefined) tableEvents.emit(payload as TableEvent);
}

/** Lasts as long as one connection. */
async function converse(attempt: number): Promise<void> {
  if (connection.value === "lost") await reachSite();
  const ticket = await fetchTicket();
  // Mostly we would rather try again soon, but a slow network must get its chance too.
  const stream = await logIn(ticket, attempt % 3 === 2 ? 12_000 : 4000);
  const current = new Session(stream, ticket, {
    message: dispatch,
    lobby: lobbyNews.emit,
    pulse: pulses.emit,
    shutOut: shutOuts.emit,
  });
  try {
    await current.command<Welcome>({ op: "hello", token: ticket.token, key: guestKey.read() }, (welcome) => {
      guestKey.write(welcome.key);
      session = current;
      current.announce(welcome.pupil);
      connection.value = "online";
      welcomes.emit(welcome);
    });
    await current.ended;
  } finally {
    session = undefined;
    current.close();
  }
}

async function logIn(ticket: Ticket, patience: number): Promise<Stream> {
  const addresses = addressesOf(ticket).sort((a, b) => Number(b === proven) - Number(a === proven));
  for (const address of addresses) {
    try {
      const stream = new Stream(address);
      await stream.open(ticket.domain, patience);
      proven ||= address;
      return stream;
    } catch {
      // Some networks let BOSH through but no WebSocket.
    }
  }
  throw new Refusal("offline");
}
