import type { Work } from "../analysis/tree";
import type { Draft } from "./drafts";
import { stored, untouched, workOf } from "./work";

/** How a work stands to what the hall has. It is replaced and never changed, so that a late answer can tell that it is late. */
export interface Footing {
  /** 0 before the first save, or UNKNOWN. */
  readonly revision: number;
  /** What the work was made from, all of which has reached the hall. */
  readonly base?: Work;
  /** A save from that revision. Until its fate is known it is repeated, and no other is made. */
  readonly sent?: { readonly stamp: string; readonly work: Work; readonly repeated: boolean };
}

/** The revision of a base that another page has saved. */
export const UNKNOWN = -1;

type Kept = Pick<Draft, "revision" | "base" | "sent" | "tree">;

export function readDraft({ revision, base, sent, tree }: Kept): { footing: Footing; work: Work } {
  const work = workOf(tree);
  const footing = {
    revision,
    base: base === tree ? work : base && workOf(base),
    sent: sent && { stamp: sent.stamp, repeated: sent.repeated, work: sent.tree ? workOf(sent.tree) : work },
  };
  return { footing, work };
}

/** The whole, then smaller ones for a storage that is nearly full. From those a merge only keeps more. */
export function* draftsOf({ revision, base, sent }: Footing, work: Work): Generator<Kept> {
  const least = { revision, tree: stored(work) };
  const save = sent && {
    stamp: sent.stamp,
    repeated: sent.repeated,
    tree: untouched(sent.work, work) ? undefined : stored(sent.work),
  };
  yield { ...least, sent: save, base: base && stored(base) };
  yield { ...least, sent: save };
  yield least;
}
