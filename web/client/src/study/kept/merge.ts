// Brings together two works that were made from one. When in doubt it keeps both: nothing that either side wrote is lost.
import type { Node, Notes, Work } from "../analysis/tree";
import { mergeText } from "./merge-text";

/** Equal values have equal text, whatever the order of their fields and however they say "nothing". */
const spelled = (value: unknown): string =>
  JSON.stringify(value ?? {}, (_, inner) =>
    inner?.constructor === Object
      ? Object.fromEntries(
          Object.entries<{ length?: number }>(inner)
            .filter(([, said]) => said && said.length !== 0 && spelled(said) !== "{}")
            .sort(([a], [b]) => (a < b ? -1 : 1)),
        )
      : inner,
  );

const same = (a: unknown, b: unknown): boolean => a === b || spelled(a) === spelled(b);

const changed = <T>(base: T, mine: T, theirs: T): T => (same(base, mine) ? theirs : mine);

function sameTree(a: Node, b: Node | undefined): boolean {
  if (a === b) return true;
  if (a.move !== b?.move || a.children.length !== b.children.length || !same(a.notes, b.notes)) return false;
  return a.children.every((child, i) => sameTree(child, b.children[i]));
}

const sameWork = (a: Work, b: Work): boolean =>
  same(a.start, b.start) && same(a.about, b.about) && sameTree(a.root, b.root);

/** Gives our own work for one that equals it, which `untouched` can then tell. */
export const likeOurs = (work: Work, ours: Work): Work => (sameWork(work, ours) ? ours : work);

function mergeNotes(base: Notes = {}, mine: Notes = {}, theirs: Notes = {}): Notes {
  const has = ({ labels = [] }: Notes, label: unknown) => labels.some((each) => same(each, label));
  return {
    comment: mergeText(base.comment, mine.comment, theirs.comment),
    labels: [
      ...(theirs.labels ?? []).filter((label) => has(mine, label) || !has(base, label)),
      ...(mine.labels ?? []).filter((label) => !has(theirs, label) && !has(base, label)),
    ],
    marked: changed(base.marked, mine.marked, theirs.marked),
    spentMs: changed(base.spentMs, mine.spentMs, theirs.spentMs),
  };
}

/** Children by their move, and by their order among those of a file that repeats one. */
function byMove(node?: Node): Map<string, Node> {
  const children = new Map<string, Node>();
  for (const child of node?.children ?? []) {
    let key = child.move;
    while (children.has(key)) key += "'";
    children.set(key, child);
  }
  return children;
}

function mergeTree(base: Node | undefined, mine: Node, theirs: Node): Node {
  if (mine === base) return theirs;
  const [before, my, their] = [byMove(base), byMove(mine), byMove(theirs)];
  const order = (of: Map<string, Node>, among: Map<string, Node>) => [...of.keys()].filter((key) => among.has(key));
  const [first = ""] = my.keys();
  const promoted =
    order(my, before).join() !== order(before, my).join() || (!before.has(first) && order(my, before).length > 0);
  const children: Node[] = [];
  for (const key of new Set(promoted ? [...my.keys(), ...their.keys()] : [...their.keys(), ...my.keys()])) {
    const [a, b] = [my.get(key), their.get(key)];
    const child = a && b ? mergeTree(before.get(key), a, b) : (a ?? b);
    // A line that one side has deleted stays if the other has worked on it.
    if (child && ((a && b) || !sameTree(child, before.get(key)))) children.push(child);
  }
  return {
    move: mine.move,
    children,
    notes: (mine.notes ?? theirs.notes) && mergeNotes(base?.notes, mine.notes, theirs.notes),
  };
}

/** Gives nothing for works that now differ in their game, rule or start, whose lines do not fit together. */
export function merge(base: Work, mine: Work, theirs: Work): Work | undefined {
  if (sameWork(base, mine)) return theirs;
  if (sameWork(base, theirs)) return mine;
  if (!same(mine.start, theirs.start)) return undefined;
  return {
    start: theirs.start,
    about: changed(base.about, mine.about, theirs.about),
    root: mergeTree(base.root, mine.root, theirs.root),
  };
}
