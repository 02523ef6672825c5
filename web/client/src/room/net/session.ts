import { $iq, $pres, type Builder } from "strophe.js";
import { type LobbyNews, NAMESPACE, type Pulse, type Ticket } from "../../wire.gen";
import { type Command, type Details, Refusal } from "./messages";
import { children, encode, foldJid, MUC, PING, payloadOf, STANZA_ERRORS, senderOf, showsOwner } from "./stanzas";
import type { Stream } from "./stream";

/** The lobby's heartbeat comes every 5 s; after this much silence we ask the referee. */
const REFEREE_QUIET = 7000;
/** With REFEREE_QUIET, this puts the warning of a dead link within 15 s. */
const REFEREE_PATIENCE = 6000;
/** An answer this late makes us ask whether the XMPP server itself still hears us. */
const SERVER_QUIET = 2000;
const SERVER_PATIENCE = 3000;
/** A referee that speaks but leaves one command unanswered for this long has dropped it. */
const COMMAND_PATIENCE = 15_000;

export interface Listener {
  message(payload: object): void;
  lobby(news: LobbyNews): void;
  pulse(pulse: Pulse): void;
  /** The room refused us a seat, as a full one does; this repeats until it gives one. */
  shutOut(): void;
}

interface Question {
  to: string;
  askedAt: number;
  patience: number;
  settle(answer?: Element): void;
}

/** A conversation with one referee over one stream. It decides whom to believe, and closes when the link is dead. */
export class Session {
  readonly ended: Promise<void>;

  private readonly referee: string;
  private readonly room: string;
  /** Nicknames in the room prove nothing, and a random one cannot be taken from us beforehand. */
  private occupant = "";
  private readonly owners = new Set<string>();
  private readonly questions = new Map<string, Question>();
  private asked = 0;
  private refereeHeardAt = performance.now();
  private tickedAt = performance.now();
  private probing = false;
  private rejoin?: number;
  private closed = false;

  constructor(
    private readonly stream: Stream,
    private readonly ticket: Ticket,
    private readonly listener: Listener,
  ) {
    this.referee = foldJid(ticket.referee);
    this.room = foldJid(ticket.room);
    stream.onStanza = (stanza) => this.receive(stanza);
    const watch = setInterval(() => this.watch(), 500);
    this.ended = new Promise((resolve) => {
      stream.onClose = () => {
        this.closed = true;
        clearInterval(watch);
        clearTimeout(this.rejoin);
        resolve();
        for (const question of this.questions.values()) question.settle();
      };
    });
  }

  /** Sends a command. The answer goes to `accept` before any later stanza is looked at. */
  command<T>(command: Command, accept?: (answer: T) => void, patience = COMMAND_PATIENCE): Promise<T> {
    return new Promise((resolve, reject) => {
      const iq = $iq({ type: "set" }).c("hall", { xmlns: NAMESPACE }).t(encode(command));
      this.ask(this.referee, iq, patience, (answer) => {
        if (answer?.getAttribute("type") === "result") {
          const result = (payloadOf(answer) ?? {}) as T;
          resolve(result);
          return accept?.(result);
        }
        const refusal = payloadOf<Details & { error: string }>(children(answer, "error")[0]);
        if (refusal && refusal.error !== "not-authenticated") return reject(new Refusal(refusal.error, refusal));
        this.close();
        reject(new Refusal("offline"));
      });
    });
  }

  /** Lets the referee hear when we go, and joins the room for lobby news; a pupil gets theirs directly. */
  announce(pupil = false): void {
    this.stream.send($pres({ to: this.referee }));
    if (!pupil) this.joinRoom();
  }

  /** Checks quickly, after a change of network or a sleep, whether the link has survived. */
  doubt(): void {
    this.pingServer(SERVER_QUIET);
  }

  /** Asks the referee whether it still knows us and whether we missed anything. */
  private probe(): void {
    if (this.probing) return;
    this.probing = true;
    this.command<Pulse>({ op: "ping" }, (pulse) => this.listener.pulse(pulse), REFEREE_PATIENCE)
      .catch(() => {})
      .finally(() => {
        this.probing = false;
      });
  }

  close(): void {
    this.stream.close();
  }

  private joinRoom(): void {
    this.occupant = `${this.room}/${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    this.stream.send($pres({ to: this.occupant }).c("x", { xmlns: MUC }).c("history", { maxstanzas: "0" }));
  }

  private ask(to: string, iq: Builder, patience: number, settle: Question["settle"]): void {
    if (this.closed) {
      settle();
      return;
    }
    const id = (++this.asked).toString(36);
    iq.tree().setAttribute("id", id);
    iq.tree().setAttribute("to", to);
    this.questions.set(id, { to, askedAt: performance.now(), patience, settle });
    this.stream.send(iq);
  }

  private watch(): void {
    const now = performance.now();
    // A page that was asleep or throttled has not been listening, so the time it lost proves nothing.
    const overslept = now - this.tickedAt - 1500;
    this.tickedAt = now;
    const questions = [...this.questions.values()];
    if (overslept > 0) for (const question of questions) question.askedAt = Math.min(now, question.askedAt + overslept);
    if (questions.some(({ askedAt, patience }) => now - askedAt > patience)) {
      this.close();
      return;
    }
    if (now - this.refereeHeardAt > REFEREE_QUIET) this.probe();
    if (questions.some(({ askedAt }) => now - askedAt > SERVER_QUIET)) this.pingServer(SERVER_PATIENCE);
  }

  private pingServer(patience: number): void {
    const server = foldJid(this.ticket.domain);
    if ([...this.questions.values()].some(({ to }) => to === server)) return;
    this.ask(server, $iq({ type: "get" }).c("ping", { xmlns: PING }), patience, () => {});
  }

  private receive(stanza: Element): void {
    const from = senderOf(stanza);
    const type = stanza.getAttribute("type");
    if (stanza.localName === "iq") {
      if (type === "get" || type === "set") this.answer(stanza, from);
      else this.settle(stanza, from);
    } else if (stanza.localName === "presence") this.notePresence(stanza, from);
    else if (stanza.localName === "message" && type !== "error") {
      const inRoom = type === "groupchat" && this.owners.has(from);
      const payload = inRoom || from === this.referee ? payloadOf(stanza) : undefined;
      if (!payload) return;
      this.refereeHeardAt = performance.now();
      // In a crowded room the referee hands out lobby news itself.
      if (inRoom || "lobby" in payload) this.listener.lobby(payload as LobbyNews);
      else this.listener.message(payload);
    }
  }

  private settle(answer: Element, from: string): void {
    const id = answer.getAttribute("id") ?? "";
    const question = this.questions.get(id);
    // A stanza without a sender is our own server's.
    if (question?.to !== (from || foldJid(this.ticket.domain))) return;
    this.questions.delete(id);
    if (from === this.referee) this.refereeHeardAt = performance.now();
    question.settle(answer);
  }

  /** Strangers get no answer, so that they cannot spend what the server lets us send. */
  private answer(iq: Element, from: string): void {
    if (from.includes("@") && from !== this.referee) return;
    const ping = children(iq, "ping", PING)[0];
    const reply = $iq({ type: ping ? "result" : "error", id: iq.getAttribute("id") ?? "", ...(from && { to: from }) });
    if (!ping) reply.c("error", { type: "cancel" }).c("service-unavailable", { xmlns: STANZA_ERRORS });
    this.stream.send(reply);
    if (!ping || from !== this.referee) return;
    this.refereeHeardAt = performance.now();
    this.listener.pulse(payloadOf(ping) ?? {});
  }

  private notePresence(presence: Element, from: string): void {
    const type = presence.getAttribute("type");
    if (from === this.occupant || from === this.room) {
      if (type === "unavailable") this.close();
      if (type !== "error") return;
      this.listener.shutOut();
      clearTimeout(this.rejoin);
      this.rejoin = setTimeout(() => this.joinRoom(), 2000 + Math.random() * 6000);
    } else if (from.startsWith(`${this.room}/`)) {
      if (showsOwner(presence)) this.owners.add(from);
      else if (this.owners.delete(from)) this.probe();
    } else if (from === this.referee && type) this.probe();
  }
}
