import type { Work } from "../analysis/tree";
import { type Draft, type Left, Slot } from "./drafts";
import { draftsOf, type Footing, readDraft, UNKNOWN } from "./footing";
import { likeOurs, merge } from "./merge";
import { untouched } from "./work";

interface Drafted {
  footing: Footing;
  work: Work;
}

/** Keeps a page's unsaved work in its slot, and brings back what other pages of the browser make of it there. */
export class Drafter {
  readonly slot: Slot;
  /** What the slot holds, unless a write has failed since. */
  private noted?: Drafted;

  constructor(left?: Left) {
    this.slot = new Slot(left);
  }

  /** Tells whether the browser has it. */
  write(head: Pick<Draft, "key" | "name" | "board" | "owner">, footing: Footing, work: Work): boolean {
    if (this.noted?.footing === footing && untouched(this.noted.work, work)) return true;
    this.noted = undefined;
    for (const rest of draftsOf(footing, work)) {
      if (!this.slot.write({ ...head, ...rest })) continue;
      this.noted = { footing, work };
      return true;
    }
    return false;
  }

  close(): void {
    this.noted = undefined;
    this.slot.close();
  }

  /** Gives how a work stands now, if another page has gone on with its draft. Where the two do not fit, each goes its own way. */
  catchUp(ours: Work): (Drafted & { draft?: Draft }) | undefined {
    const [news, noted] = [this.slot.news(), this.noted];
    if (!news) return undefined;
    this.noted = undefined;
    if (noted && news === "saved") return { footing: { revision: UNKNOWN, base: noted.work }, work: ours };
    if (noted && typeof news === "object") {
      const found = readDraft(news);
      const merged = merge(noted.work, ours, found.work);
      if (merged) {
        const work = likeOurs(merged, ours);
        this.noted = { footing: found.footing, work: likeOurs(found.work, work) };
        return { footing: found.footing, work, draft: news };
      }
    }
    this.slot.leave();
    return undefined;
  }
}
