import { batch, signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import type { Work } from "../analysis/tree";
import { call } from "./api";
import { type Draft, drafts, dropDraft, member, writeDraft } from "./drafts";
import { merge, sameWork } from "./merge";
import { randomToken, type Stored, stored, untouched, workOf } from "./work";

/** An analysis as the hall has it. */
export interface Own {
  name: string;
  revision: number;
  stamp: string;
  link?: string;
  tree: Stored;
}

export const LONGEST_NAME = 100;
const DRAFT_MS = 200;
const SAVE_MS = 700;
const RETRY_MS = 3000;
const MOST_STAMPS = 50;

/** The slots of this page's keepers. */
const tended = new Set<string>();

/** Saves one analysis as it is edited, and takes in what other tabs and devices have saved. */
export class Keeper {
  readonly key = signal("");
  readonly name = signal("");
  readonly link = signal<string | undefined>(undefined);
  readonly saved = signal(false);
  /** The code of the hall's last refusal. */
  readonly problem = signal<string | undefined>(undefined);
  /** Unsaved work that the browser would not store either. */
  readonly exposed = signal(false);
  /** Hears that the work has taken in changes from elsewhere, or with `parted` that it had to become a copy. */
  onChange?: (parted?: boolean) => void;
  work: Work;

  private base?: Work;
  private revision: number;
  private stamps: string[];
  private readonly slot = randomToken();
  private readonly origin: Pick<Draft, "board" | "owner">;
  private queue = Promise.resolve();
  private timers: { draft?: number; save?: number } = {};

  /** Takes over a draft, and the slot that held it. */
  constructor(draft: Draft, slot?: string) {
    this.key.value = draft.key;
    this.name.value = draft.name;
    this.origin = { board: draft.board, owner: draft.owner || member() };
    this.revision = draft.revision;
    this.stamps = draft.stamps;
    this.work = workOf(draft.tree);
    this.base = draft.base === draft.tree ? this.work : draft.base && workOf(draft.base);
    tended.add(this.slot);
    if (slot) dropDraft(slot); // first, since both may not fit
    this.note();
  }

  edit({ start, about, root }: Work): void {
    if (untouched(this.work, { start, about, root })) return;
    this.work = { start, about, root };
    this.saved.value = false;
    this.timers.draft ??= setTimeout(() => this.note(), DRAFT_MS);
    this.timers.save ??= setTimeout(() => this.sync(), SAVE_MS);
  }

  /** Saves now or, with nothing to save, fetches. It never fails, but sets `problem`. */
  sync(): Promise<void> {
    this.note();
    this.queue = this.queue.then(async () => {
      clearTimeout(this.timers.save);
      this.timers.save = undefined;
      const saving = this.unsaved;
      try {
        await (saving ? this.push() : this.pull());
        this.problem.value = undefined;
      } catch (error) {
        const code = (error as Error).message;
        if (saving || code !== "offline") this.problem.value = code;
      }
      this.note();
      const code = this.problem.value;
      if (this.unsaved && (!code || code === "offline")) {
        this.timers.save ??= setTimeout(() => this.sync(), code ? RETRY_MS : SAVE_MS);
      }
    });
    return this.queue;
  }

  /** Goes on as a new analysis. */
  part(name = this.name.value): void {
    [this.base, this.revision, this.stamps] = [undefined, 0, []];
    batch(() => {
      this.key.value = randomToken();
      this.name.value = [...name].slice(0, LONGEST_NAME).join("");
      this.link.value = undefined;
    });
  }

  get unsaved(): boolean {
    return !this.base || !untouched(this.base, this.work);
  }

  private async push(): Promise<void> {
    const { work, revision } = this;
    const stamp = randomToken();
    this.stamps = [...this.stamps.slice(1 - MOST_STAMPS), stamp];
    this.note();
    try {
      const save = { name: this.name.value, revision, stamp, tree: stored(work) };
      this.revision = (await call<Pick<Own, "revision">>("PUT", `analyses/${this.key}`, save)).revision;
      [this.base, this.stamps] = [work, []];
    } catch (error) {
      if ((error as Error).message !== "analysis-changed") throw error;
      await this.pull();
    }
  }

  private async pull(): Promise<void> {
    const own = await call<Own>("GET", `analyses/${this.key}`);
    this.name.value = own.name;
    this.link.value = own.link;
    if (own.revision === this.revision) return;
    const theirs = workOf(own.tree);
    // A save of ours whose answer was lost is nobody else's change, and after a restore from a backup the hall has deleted nothing.
    const empty = { ...theirs, root: { move: "", children: [] } };
    const base = this.stamps.includes(own.stamp) ? theirs : (own.revision > this.revision && this.base) || empty;
    const merged = merge(base, this.work, theirs);
    if (!merged) {
      this.part(t("kept.copy-of", { name: own.name }));
      return this.onChange?.(true);
    }
    const differs = !sameWork(merged, this.work);
    if (differs) this.work = merged;
    [this.base, this.revision, this.stamps] = [sameWork(merged, theirs) ? this.work : theirs, own.revision, []];
    if (differs) this.onChange?.();
  }

  /** Brings the browser's draft up to date. */
  private note(): void {
    clearTimeout(this.timers.draft);
    this.timers.draft = undefined;
    this.saved.value = !this.unsaved;
    if (this.saved.value) {
      this.exposed.value = false;
      dropDraft(this.slot);
      return;
    }
    const { revision, stamps, base, work } = this;
    const draft = { key: this.key.value, name: this.name.value, ...this.origin, revision, stamps, tree: stored(work) };
    // Without its base a draft is half the size, and a merge only keeps more.
    this.exposed.value =
      !writeDraft(this.slot, { ...draft, base: base && stored(base) }) && !writeDraft(this.slot, draft);
  }
}

/** Saves what closed tabs have left of this member's. A guest's draft waits until somebody opens it. */
export async function saveLeftovers(): Promise<number> {
  const left = drafts().filter(({ slot, draft }) => draft.owner && !tended.has(slot));
  const saved = await Promise.all(
    left.map(async ({ slot, draft }) => {
      const keeper = new Keeper(draft, slot);
      await keeper.sync();
      if (!keeper.problem.value && keeper.unsaved) await keeper.sync(); // what a merge has made
      return keeper.saved.value;
    }),
  );
  return saved.filter(Boolean).length;
}
