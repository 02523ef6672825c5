import { batch, computed, signal } from "@preact/signals";
import type { Mark } from "../../board/board";
import { movesOf } from "../../board/history";
import { connection, insist, send } from "../net/connection";
import { type Command, isRefusal, type TableEvent } from "../net/messages";
import { overtime } from "./byoyomi";
import { ChatLog } from "./chat";
import { Glances } from "./glances";
import { myNick } from "./self";
import { merge, sideOf } from "./snapshot";
import { explain } from "./toasts";

const REMARK_SECONDS = 4;

/** A table that this person has open: the referee's snapshot, and what this tab adds to it. */
export class OpenTable {
  readonly number: number;
  readonly snapshot;
  /** A correspondence game's table, which may be left at no cost and is found again by the game's code. */
  readonly byDays: boolean;
  readonly chat = new ChatLog();
  /** The action that was sent and is not yet confirmed. */
  readonly pending = signal<Command | undefined>(undefined);
  /** How many moves are shown while the game is being browsed. */
  readonly browsing = signal<number | undefined>(undefined);
  /** Further marks on the board, such as a hint. They last until the next action. */
  readonly marks = signal<Mark[]>([]);
  /** Says for a few seconds why something was refused. */
  readonly remark = signal("");
  /** The point that a first tap has chosen, and a second will play. */
  readonly preview = signal<string | undefined>(undefined);
  readonly minimised = signal(false);
  readonly numbered = signal(false);

  readonly moves = computed(() => movesOf(this.snapshot.value));

  /** The seat that this person holds, or -1. */
  readonly mySeat = computed(() =>
    this.snapshot.value.seats.findIndex((seat) => seat?.nick === myNick.value && !seat.vacant),
  );
  readonly playing = computed(() => this.mySeat.value >= 0 && this.snapshot.value.status === "playing");
  /** This person's prompt while both players have one; else that of whoever is next. */
  readonly prompt = computed(() => this.snapshot.value.prompts?.[this.mySeat.value] ?? this.snapshot.value.prompt);
  readonly myTurn = computed(() => {
    const { marking, turn } = this.snapshot.value;
    return this.playing.value && (turn === myNick.value || (!!marking && !marking.accepted));
  });

  /** The opponent waits for an answer to an offer, or for this person's Start. */
  readonly asked = computed(() => {
    const { status, proposal, seats } = this.snapshot.value;
    const seat = this.mySeat.value;
    if (seat < 0) return false;
    if (status === "playing") return !!proposal && proposal.by !== myNick.value;
    return !!seats[1 - seat]?.ready && !seats[seat]?.ready;
  });

  /** The snapshot is from before the last greeting, so its `seq` means nothing. */
  readonly stale = signal(false);

  private clocksAt = performance.now();
  private settleAt = performance.now();
  private seatsAt = performance.now();
  readonly glances = new Glances();
  private remarkTimer?: number;

  constructor(first: TableEvent) {
    this.number = first.table;
    this.snapshot = signal(merge({}, first));
    this.byDays = !!first.settings?.days;
  }

  /** Brings the snapshot up to date, or returns false if something was missed. */
  apply(event: TableEvent): boolean {
    const before = this.snapshot.value;
    if (event.full) {
      // A lower step with a higher seq is of an earlier table that had this number.
      if (!this.stale.value && (event.seq < before.seq || (event.step ?? 0) < before.step)) return true;
    } else if (this.stale.value) return false;
    else if (event.seq <= before.seq) return true;
    else if ((event.base ?? event.seq - 1) !== before.seq) return false;

    const after = merge(event.full ? {} : before, event);
    if (event.clocks) this.clocksAt = performance.now();
    if (event.seats) this.seatsAt = performance.now();
    if (event.settleIn) this.settleAt = performance.now();
    const wanted = [this.myTurn.value, this.asked.value];
    batch(() => {
      this.snapshot.value = after;
      this.stale.value = false;
      const otherGame = after.code !== before.code || after.status !== before.status;
      const newlyWanted = (this.myTurn.value && !wanted[0]) || (this.playing.value && this.asked.value && !wanted[1]);
      if (otherGame || newlyWanted || after.moves.length < before.moves.length) this.browsing.value = undefined;
      if (after.step === before.step && !otherGame) return;
      this.pending.value = undefined;
      this.marks.value = [];
      this.remark.value = "";
    });
    return true;
  }

  clockRuns(seat: number): boolean {
    const { status, paused, turn, seats, marking } = this.snapshot.value;
    if (marking && !this.byDays) return false;
    return status === "playing" && !paused && !!turn && seats[seat]?.nick === turn;
  }

  /** Counts on from the referee's last word by the monotonic clock; the device's date plays no part. */
  timeLeft(seat: number): number {
    const snapshot = this.snapshot.value;
    const clock = snapshot.newTerms ? undefined : snapshot.clocks?.[sideOf(snapshot, seat)];
    const spent = this.clockRuns(seat) ? performance.now() - this.clocksAt : 0;
    return Math.max(0, (clock ?? snapshot.settings.minutes * 60_000 + overtime(snapshot.settings)) - spent);
  }

  /**
   * Out of touch, the page cannot tell whether the hall has stopped the clocks or runs them. And only
   * the referee says that time is up: a link may be dead for a while before that is noticed.
   */
  clockInDoubt(seat: number): boolean {
    const { status, clocks } = this.snapshot.value;
    if (status !== "playing" || !clocks) return false;
    return connection.value !== "online" || this.stale.value || this.timeLeft(seat) === 0;
  }

  timeToReturn(seat: number): number {
    return Math.max(0, (this.snapshot.value.seats[seat]?.away ?? 0) - (performance.now() - this.seatsAt));
  }

  timeToSettle(): number {
    return Math.max(0, (this.snapshot.value.settleIn ?? 0) - (performance.now() - this.settleAt));
  }

  /** Sends a command about this table, and shows a refusal beside the board. */
  command(op: string, fields: object = {}): Promise<boolean> {
    return this.report(send({ op, table: this.number, ...fields }));
  }

  /** Sends a command until it is answered. After a restart, a game by days has no table until it is visited. */
  async insist(command: Command): Promise<TableEvent> {
    try {
      return await insist(command);
    } catch (error) {
      if (!this.byDays || !isRefusal(error, "no-such-table", "not-at-table")) throw error;
      await insist({ op: "visit", code: this.snapshot.value.code });
      return this.insist(command);
    }
  }

  /** Takes a game action, which shows as pending at once and outlasts a lost connection. */
  async act(op: string, fields: object): Promise<void> {
    if (this.pending.value) return;
    const { step } = this.snapshot.value;
    const action = { op, table: this.number, step, ...fields, ...(this.glances.justBack(step) && { hidden: true }) };
    // Sent first, so that it does not wait for the page to be redrawn.
    const answer = this.insist(action);
    this.pending.value = action;
    await this.report(answer);
    if (this.pending.value === action) this.pending.value = undefined;
  }

  tell(remark: string): void {
    this.remark.value = remark;
    clearTimeout(this.remarkTimer);
    this.remarkTimer = setTimeout(() => (this.remark.value = ""), REMARK_SECONDS * 1000);
  }

  private async report(answer: Promise<unknown>): Promise<boolean> {
    try {
      await answer;
      return true;
    } catch (error) {
      this.tell(explain(error));
      // The referee sees another position than we do.
      if (isRefusal(error, "stale-step", "not-your-turn")) send({ op: "state", table: this.number }).catch(() => {});
      return false;
    }
  }
}
