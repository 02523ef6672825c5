import { batch, computed, signal } from "@preact/signals";
import { send } from "../room/net/connection";
import { merge } from "../room/state/snapshot";
import { OpenTable } from "../room/state/table";
import { explain } from "../room/state/toasts";
import { type Foresight, MAX_CONDITION_LENGTH } from "../wire.gen";

export const startsWith = (line: string[], beginning: string[]): boolean =>
  beginning.every((action, index) => line[index] === action);

/** A table that is only imagined, at which one person acts for both players. The referee says where each action leads. */
export class Plan extends OpenTable {
  /** The actions since the real position, as a game's log spells them. */
  readonly line = signal<string[]>([]);
  /** The line ends with this person's own action, so it can be saved. */
  readonly complete = signal(false);

  override readonly myTurn = computed(
    () => !!this.snapshot.value.turn && this.line.value.length < MAX_CONDITION_LENGTH,
  );

  constructor(real: OpenTable) {
    super({ ...real.snapshot.value, proposal: undefined, declined: undefined });
    this.numbered.value = true;
  }

  override async act(op: string, fields: object): Promise<void> {
    const [value] = Object.values(fields);
    await this.show([...this.line.value, op === "move" ? value : `${op}:${value}`], fields);
  }

  async show(line: string[], pending: object = {}): Promise<void> {
    if (this.pending.value) return;
    const command = { op: "foresee", table: this.number, step: this.snapshot.value.step, line };
    this.pending.value = { ...command, ...pending };
    try {
      const { position, own } = await send<Foresight>(command, () => {});
      batch(() => {
        this.snapshot.value = merge({}, position);
        this.line.value = line;
        this.complete.value = !!own.at(-1);
        this.remark.value = "";
      });
    } catch (error) {
      this.tell(explain(error));
    } finally {
      this.pending.value = undefined;
    }
  }
}
