import { createHash } from "node:crypto";

/** Gives the same choices for the same seed. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: number) {}

  below(limit: number): number {
    return (
      createHash("sha256")
        .update(`${this.seed} ${this.throws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  weighted<T extends { weight: number }>(items: readonly T[]): T {
    return this.pick(items.flatMap((item) => Array<T>(item.weight).fill(item)));
  }
}
