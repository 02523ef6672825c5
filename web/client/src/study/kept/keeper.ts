import { batch, signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import { EMPTY, isLarge, type Work } from "../analysis/tree";
import { call } from "./api";
import { Drafter } from "./drafter";
import type { Draft, Left } from "./drafts";
import { type Footing, readDraft, UNKNOWN } from "./footing";
import { likeOurs, merge } from "./merge";
import { randomToken, type Stored, stored, untouched, workOf } from "./work";

/** An analysis as the hall has it. */
export interface Own {
  owner: string;
  name: string;
  revision: number;
  /** The last revision that was saved under the stamp asked about. */
  stamped?: number;
  link?: string;
  tree: Stored;
}

export const LONGEST_NAME = 100;
const DRAFT_MS = 200;
const SAVE_MS = 700;
const LONGEST_WAIT_MS = 10_000;
const RETRY_MS = 3000;
/** The refusals of a save for what is in it, which no other try of it can get past. */
const UNFIT = ["too-large", "bad-analysis", "bad-analysis-name"];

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
  readonly drafter: Drafter;
  /** Hears that the work has taken in changes from elsewhere, or with `parted` that it had to become a copy. */
  onChange?: (parted?: boolean) => void;
  work: Work;

  private footing: Footing;
  /** Of this page's saves. It is changed when one is let go, which a later one might else be taken for. */
  private stamp = randomToken();
  private readonly origin: Pick<Draft, "board" | "owner">;
  private queue = Promise.resolve();
  /** When the first edit since the last save was made. */
  private waiting = 0;
  private timers: { draft?: number; save?: number } = {};

  /** Begins with a draft, which may be one that another page has left. */
  constructor(draft: Draft, left?: Left) {
    this.key.value = draft.key;
    this.name.value = draft.name;
    this.origin = { board: draft.board, owner: draft.owner };
    this.drafter = new Drafter(left);
    ({ footing: this.footing, work: this.work } = readDraft(draft));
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
  call<Answer>(method: string, part = "", content?: object, stamp = ""): Promise<Answer> {
    return call(method, `analyses/${this.key}${part}?owner=${this.origin.owner}${stamp && `&stamp=${stamp}`}`, content);
  }

  /** Saves now or, with nothing to save, fetches. It never fails, but sets `problem`. */
  sync(): Promise<void> {
    this.note();
    this.queue = this.queue.then(async () => {
      clearTimeout(this.timers.save);
      this.timers.save = undefined;
      this.note();
      const saving = this.unsaved;
      try {
        await (saving && this.footing.revision !== UNKNOWN ? this.push() : this.pull());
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

  /** Syncs until all is saved, or there is a problem. */
  async settle(): Promise<void> {
    do await this.sync();
    while (this.unsaved && !this.problem.value);
  }

  /** Goes on as a new analysis. */
  part(name = this.name.value): void {
    this.note();
    this.footing = { revision: 0 };
    batch(() => {
      this.key.value = randomToken();
      this.name.value = [...name].slice(0, LONGEST_NAME).join("");
      this.link.value = undefined;
    });
  }

  get unsaved(): boolean {
    const { base, sent } = this.footing;
    return !!sent || !base || !untouched(base, this.work);
  }

  private async push(): Promise<void> {
    const earlier = this.footing.sent;
    const sent = { stamp: this.stamp, work: this.work, ...earlier, repeated: !!earlier };
    if (!earlier?.repeated) this.footing = { ...this.footing, sent };
    const asked = this.footing;
    this.note();
    if (this.footing !== asked) return;
    try {
      const save = { name: this.name.value, revision: asked.revision, stamp: sent.stamp, tree: stored(sent.work) };
      const { owner, revision } = await this.call<Pick<Own, "owner" | "revision">>("PUT", "", save);
      if (!this.standsOn(asked)) return;
      this.origin.owner = owner;
      this.footing = { revision, base: likeOurs(sent.work, this.work) };
    } catch (error) {
      const code = (error as Error).message;
      if (!this.standsOn(asked)) return;
      if (code === "analysis-changed") return this.pull();
      // Another try may still arrive, when there is room for it.
      if (!UNFIT.includes(code) && (sent.repeated || code !== "analyses-full")) throw error;
      [this.footing, this.stamp] = [{ ...asked, sent: undefined }, randomToken()];
      if (untouched(sent.work, this.work)) throw error; // or the fault may have been mended since
    }
  }

  private async pull(): Promise<void> {
    const asked = this.footing;
    const own = await this.call<Own>("GET", "", undefined, asked.sent?.stamp);
    if (!this.standsOn(asked)) return;
    this.origin.owner = own.owner;
    this.name.value = own.name;
    this.link.value = own.link;
    if (own.revision === asked.revision) return;
    const theirs = workOf(own.tree);
    // A save of ours whose answer was lost is nobody else's change, and after a restore from a backup the hall has deleted nothing.
    const arrived = asked.sent && (own.stamped ?? 0) > asked.revision ? asked.sent.work : asked.base;
    const merged = merge((own.revision > asked.revision && arrived) || { ...theirs, root: EMPTY }, this.work, theirs);
    if (!merged) {
      this.part(t("kept.copy-of", { name: own.name }));
      return this.onChange?.(true);
    }
    this.take(likeOurs(merged, this.work));
    this.footing = { revision: own.revision, base: likeOurs(theirs, this.work) };
  }

  /** Tells whether an answer still bears on the work: another page may have had it first. */
  private standsOn(footing: Footing): boolean {
    this.catchUp();
    return this.footing === footing;
  }

  private take(work: Work): void {
    if (work === this.work) return;
    this.work = work;
    this.onChange?.();
  }

  private catchUp(): void {
    const { footing, work, draft } = this.drafter.catchUp(this.work) ?? {};
    if (!footing || !work) return;
    [this.footing, this.stamp] = [footing, randomToken()];
    if (draft) [this.key.value, this.name.value, this.origin.owner] = [draft.key, draft.name, draft.owner];
    this.take(work);
  }

  /** Brings the page and the browser's draft into step. */
  private note(): void {
    clearTimeout(this.timers.draft);
    this.timers.draft = undefined;
    this.catchUp();
    this.saved.value = !this.unsaved;
    if (this.saved.value) this.drafter.close();
    const head = { key: this.key.value, name: this.name.value, ...this.origin };
    this.exposed.value = !this.saved.value && !this.drafter.write(head, this.footing, this.work);
    if (this.exposed.value) exposedKeepers.add(this);
    else exposedKeepers.delete(this);
  }
}
