// Browsers and a hall for the keeper, in which the test decides when, and whether, each timer fires and each message arrives.
import type { Own } from "../src/study/kept/keeper";
import type { Stored } from "../src/study/kept/work";

declare function setImmediate(run: (value?: unknown) => void): void;

/** A `localStorage`, whose own properties are its items. */
export class Device {
  getItem(name: string): string | null {
    return Reflect.get<object, string>(this, name) ?? null;
  }
  setItem(name: string, text: string): void {
    Reflect.set(this, name, text);
  }
  removeItem(name: string): void {
    Reflect.deleteProperty(this, name);
  }
}

export interface Tab {
  device: Device;
  closed?: boolean;
}

interface Save {
  revision: number;
  stamp: string;
  tree: Stored;
}

/** Answers as web/internal/kept does. */
export class Hall {
  revision = 1;
  /** Has it refuse what would be stored. */
  full = false;
  private readonly stamps = new Map<string, number>();

  constructor(public tree: Stored) {}

  answer(address: string, save?: Save): [status: number, body: Partial<Own> | { error: string }] {
    const { revision, tree } = this;
    const stamped = this.stamps.get(new URLSearchParams(address).get("stamp") ?? "");
    if (!save) return [200, { owner: "1", name: "Mine", revision, stamped, tree }];
    if (save.revision !== revision) return [409, { error: "analysis-changed" }];
    if (this.full) return [409, { error: "analyses-full" }];
    this.stamps.set(save.stamp, ++this.revision);
    this.tree = save.tree;
    return [200, { owner: "1", revision: this.revision }];
  }
}

/** Something that is going to happen: in a tab, or else at the hall. */
export interface Due {
  tab?: Tab;
  happen(): void;
  /** What happens instead on a bad network. */
  fail?(): void;
}

export class World {
  readonly due = new Set<Due>();
  private tab?: Tab;

  /** Takes the place of the browser's timers, network and storage. */
  constructor(readonly hall: Hall) {
    Object.assign(globalThis, {
      setTimeout: (happen: () => void) => this.add({ tab: this.tab, happen }),
      clearTimeout: (timer: Due) => this.due.delete(timer),
      AbortSignal: { timeout() {} },
      Blob: class {
        size = 0;
        constructor(readonly parts: string[]) {}
      },
      fetch: (address: string, { body }: { body?: { parts: [string] } }) =>
        new Promise((resolve, reject) => this.send(address, body && JSON.parse(body.parts[0]), resolve, reject)),
    });
    Object.assign(document, { getElementById: () => ({ dataset: { member: "1" } }) });
  }

  /** Runs something in a tab, with all that follows at once from it. */
  async in(tab: Tab | undefined, run: () => void): Promise<void> {
    this.tab = tab;
    Object.defineProperty(globalThis, "localStorage", { value: tab?.device, configurable: true });
    run();
    await new Promise(setImmediate);
  }

  async bring(due: Due, fails = false): Promise<void> {
    this.due.delete(due);
    if (!due.tab?.closed) await this.in(due.tab, (fails && due.fail) || due.happen);
  }

  /** Lets all that is due happen, on a good network. */
  async settle(): Promise<void> {
    let steps = 0;
    for (const due of this.due) {
      if (++steps > 2000) throw new Error("the pages never come to rest");
      await this.bring(due);
    }
  }

  private add(due: Due): Due {
    this.due.add(due);
    return due;
  }

  private send(address: string, save: Save | undefined, resolve: (response: object) => void, reject: () => void): void {
    const { tab } = this;
    const arrive = () => {
      const [status, body] = this.hall.answer(address, save);
      const response = { status, ok: status === 200, json: async () => JSON.parse(JSON.stringify(body)) };
      this.add({ tab, happen: () => resolve(response), fail: reject });
    };
    // The page gives up on a request that is lost, or that is only very late.
    const giveUp = () => {
      this.add({ tab, happen: reject });
      this.add({ happen: () => this.hall.answer(address, save), fail() {} });
    };
    this.add({ happen: arrive, fail: giveUp });
  }
}
