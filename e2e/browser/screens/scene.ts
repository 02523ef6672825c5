import type { Line, Snapshot } from "../../../web/client/src/wire.gen";
import { expect, type Network, type Table } from "../harness";
import type { Witness } from "../harness/witness";
import type { Dice } from "./dice";
import { expectAgreement, isSeated, readScreen } from "./screen";

export interface Person {
  nick: string;
  table: Table;
  network: Network;
  /** Has looked back since this game began and this page was loaded. */
  browsed?: boolean;
}

const PATIENCE = { timeout: 30_000, intervals: [20, 50, 100, 250] };

/** Three people at one table, and what the referee last said of it. */
export class Scene {
  state!: Snapshot;
  /** Who took each action that still stands in this game; a take-back needs one. */
  actors: Person[] = [];
  /** The offers that may not be made again in this game, as "nick kind". */
  ignored = new Set<string>();
  /** Everything done so far, for the report of a failure. */
  readonly story: string[] = [];
  /** The lines of chat so far. */
  readonly said: string[] = [];
  /** Spectators' lines that the players of the running rated game must not see yet. */
  heldBack = new Set<string>();

  constructor(
    readonly dice: Dice,
    /** The first game's opener, their opponent and the spectator: by role, since the referee tosses its own coin. */
    readonly cast: Person[],
    private readonly witness: Witness,
  ) {}

  /** Waits until the referee's state meets a condition. */
  async until(outcome: string, holds: (state: Snapshot) => unknown): Promise<void> {
    await expect(async () => {
      const state = await this.ask();
      expect(await holds(state), `${outcome}, but the referee says ${JSON.stringify(state)}`).toBeTruthy();
    }).toPass(PATIENCE);
  }

  async untilHeard(line: string): Promise<void> {
    this.said.push(line);
    await expect.poll(() => this.witness.heard.map(written), PATIENCE).toEqual(this.said);
  }

  /** Waits until these people's screens all agree with the referee. */
  async check(people = this.cast): Promise<void> {
    await expect(async () => {
      const before = await this.ask();
      const screens = await Promise.all(people.map(({ table }) => readScreen(table)));
      const state = await this.ask();
      people.forEach(({ nick, browsed }, index) => {
        const screen = screens[index];
        expectAgreement(screen, nick, before, state);
        if (!browsed) expect(screen.shown, `the move that ${nick} sees`).toBe(state.moves.length);
        const audible = this.said.filter((line) => !(isSeated(state, nick) && this.heldBack.has(line)));
        expect(screen.chat.toSorted(), `${nick}'s chat`).toEqual(audible.toSorted());
      });
    }).toPass(PATIENCE);
  }

  private async ask(): Promise<Snapshot> {
    const state = await this.witness.state(this.cast[0].table.number);
    if (state.status !== "playing") this.heldBack.clear();
    if (state.code !== this.state?.code) {
      this.actors = [];
      this.ignored.clear();
      for (const person of this.cast) person.browsed = false;
    }
    this.state = state;
    return state;
  }
}

const written = ({ nick, text }: Line) => `${nick} ${text}`;
