// Work that the hall has not confirmed waits in the browser's storage, which outlasts the tab and the login.
import { memory } from "../../room/memory";
import { randomToken, type Stored } from "./work";

export interface Draft {
  key: string;
  name: string;
  /** The address of its board. */
  board: string;
  /** The member who made it, or nobody until the hall has said whose a guest's is. */
  owner: string;
  /** The hall's revision that it was made from; 0 before the first save. */
  revision: number;
  base?: Stored;
  /** The save that has had no answer, with its tree unless that is the draft's. */
  sent?: { stamp: string; repeated: boolean; tree?: Stored };
  tree: Stored;
}

/** What a slot holds. `writes` counts those of each page, and so tells whose work it was made from. */
type Held = { writes: Record<string, number> } & ({ draft: Draft } | { savedAt: number });

/** A draft as it was found. */
export interface Left {
  id: string;
  draft: Draft;
  writes: Held["writes"];
}

const PREFIX = "herna.draft.";
/** How long a page may sleep, and still learn that another has saved its draft. */
const RECEIPT_MS = 30 * 24 * 3600_000;

/** The member to whom the page was sent, if any. */
export const member = (): string => document.getElementById("bell-menu")?.dataset.member ?? "";

export const dropDraft = (id: string): void => memory("localStorage", `draft.${id}`).write();

/** Storage may be forbidden or full. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The drafts of this member, and those of guests. */
export function drafts(): Left[] {
  const names = withStorage((storage) => Object.keys(storage).filter((name) => name.startsWith(PREFIX))) ?? [];
  return names.flatMap((name) => {
    const id = name.slice(PREFIX.length);
    const held = memory<Held>("localStorage", `draft.${id}`).read();
    if (held && "savedAt" in held && held.savedAt < Date.now() - RECEIPT_MS) dropDraft(id);
    return held && "draft" in held && ["", member()].includes(held.draft.owner) ? [{ id, ...held }] : [];
  });
}

/**
 * The place of one draft, from its first edit until it is saved. Nobody can tell a closed page from one that sleeps,
 * so a page that takes a draft over goes on in the same slot, where the first will find what has become of it.
 */
export class Slot {
  id = randomToken();
  private writes: Held["writes"] = {};
  /** As last read or written. */
  private text: string | undefined;
  private readonly page = randomToken();

  constructor(left?: Left) {
    if (left) [this.id, this.writes] = [left.id, left.writes];
  }

  /** What other pages have made of the draft since this one last looked. "gone" is one that was discarded or overwritten. */
  news(): Draft | "saved" | "gone" | undefined {
    if (!this.text) return undefined;
    const text = withStorage((storage) => storage.getItem(PREFIX + this.id));
    if (text === this.text) return undefined;
    const held: Held | undefined = text && JSON.parse(text);
    const follows = held && Object.entries(this.writes).every(([page, count]) => (held.writes[page] ?? 0) >= count);
    if (text && follows && "draft" in held) {
      [this.text, this.writes] = [text, held.writes];
      return held.draft;
    }
    this.leave();
    return follows ? "saved" : "gone";
  }

  /** Tells whether the browser took it. */
  write(draft: Draft): boolean {
    const writes = { ...this.writes, [this.page]: (this.writes[this.page] ?? 0) + 1 };
    const text = JSON.stringify({ writes, draft } satisfies Held);
    return !!withStorage((storage) => {
      storage.setItem(PREFIX + this.id, text);
      [this.text, this.writes] = [text, writes];
      return true;
    });
  }

  /** Ends a draft that the hall has, with a receipt for any other page that had it too. */
  close(): void {
    const { id, writes, page } = this;
    const shared = Object.keys(writes).some((writer) => writer !== page);
    if (shared) memory<Held>("localStorage", `draft.${id}`).write({ writes, savedAt: Date.now() });
    else if (this.text) dropDraft(id);
    this.leave();
  }

  /** Leaves the draft to the others, and goes on in a new place. */
  leave(): void {
    [this.id, this.writes, this.text] = [randomToken(), {}, undefined];
  }
}
