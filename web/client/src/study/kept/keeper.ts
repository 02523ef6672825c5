import { batch, signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import { isLarge, type Work } from "../analysis/tree";
import { call } from "./api";
import { type Draft, drafts, dropDraft, writeDraft } from "./drafts";
import { merge, sameWork } from "./merge";
import { randomToken, type Stored, stored, untouched, workOf } from "./work";

/** An analysis as the hall has it. */
export interface Own {
  owner: string;
  name: string;
  revision: number;
  stamp: string;
  link?: string;
  tree: Stored;
}

export const LONGEST_NAME = 100;
const DRAFT_MS = 200;
const SAVE_MS = 700;
const LONGEST_WAIT_MS = 10_000;
const RETRY_MS = 3000;
const MOST_STAMPS = 50;

/** The slots of this page's keepers. */
const tended = new Set<string>();
/** Those whose work is nowhere but in this page, be it on the board or not. */
export const exposedKeepers = new Set<Keeper>();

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
  /** When the first edit since the last save was made. */
  private waiting = 0;
  private timers: { draft?: number; save?: number } = {};

  /** Takes over a draft, and the slot that held it. */
  constructor(draft: Draft, slot?: string) {
    this.key.value = draft.key;
    this.name.value = draft.name;
    this.origin = { board: draft.board, owner: draft.owner };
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
    if (this.timers.save === undefined) this.waiting = performance.now();
    if (!isLarge(root)) {
      this.timers.draft ??= setTimeout(() => this.note(), DRAFT_MS);
    } else if (performance.now() - this.waiting < LONGEST_WAIT_MS) {
      // Writing a library out would hold up typing, so it waits for a pause.
      clearTimeout(this.timers.save);
      this.timers.save = undefined;
    }
    this.timers.save ??= setTimeout(() => this.sync(), SAVE_MS);
  }

  /** Calls the hall about this analysis. It refuses if anybody but the owner is logged in by now. */
  call<Answer>(method: string, part = "", content?: object): Promise<Answer> {
    return call(method, `analyses/${this.key}${part}?owner=${this.origin.owner}`, content);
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
      const answer = await this.call<Pick<Own, "owner" | "revision">>("PUT", "", save);
      [this.origin.owner, this.revision, this.base, this.stamps] = [answer.owner, answer.revision, work, []];
    } catch (error) {
      if ((error as Error).message !== "analysis-changed") throw error;
      await this.pull();
    }
  }

  private async pull(): Promise<void> {
    const own = await this.call<Own>("GET");
    this.origin.owner = own.owner;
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
    if (this.saved.value) dropDraft(this.slot);
    this.exposed.value = !this.saved.value && !this.write();
    if (this.exposed.value) exposedKeepers.add(this);
    else exposedKeepers.delete(this);
  }

  private write(): boolean {
    const { revision, stamps, base, work } = this;
    const draft = { key: this.key.value, name: this.name.value, ...this.origin, revision, stamps, tree: stored(work) };
    // Without its base a draft is half the size, and a merge only keeps more.
    return writeDraft(this.slot, { ...draft, base: base && stored(base) }) || writeDraft(this.slot, draft);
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
