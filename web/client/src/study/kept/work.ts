import { type About, type Flat, flatten, grow, type Node, type Start, type Work } from "../analysis/tree";

/** A work as the hall and the browser's storage hold it. */
export type Stored = Flat & { start: Start; about: About };

/** A tree and its base go into several drafts and a save, and a library takes long to walk. */
let latest: { root: Node; flat: Flat }[] = [];

export function stored({ start, about, root }: Work): Stored {
  const flat = latest.find((each) => each.root === root)?.flat ?? flatten(root);
  latest = [{ root, flat }, ...latest.filter((each) => each.root !== root)].slice(0, 2);
  return { start, about, ...flat };
}

export const workOf = ({ start, about, ...flat }: Stored): Work => ({ start, about, root: grow(flat) });

/** Trees are never changed, so this tells cheaply that nothing was edited. */
export const untouched = (a: Work, b: Work): boolean => a.root === b.root && a.start === b.start && a.about === b.about;

export const randomToken = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => (byte % 32).toString(32)).join("");
