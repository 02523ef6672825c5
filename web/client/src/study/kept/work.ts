import { type About, type Flat, flatten, grow, type Start, type Work } from "../analysis/tree";

/** A work as the hall and the browser's storage hold it. */
export type Stored = Flat & { start: Start; about: About };

export const stored = ({ start, about, root }: Work): Stored => ({ start, about, ...flatten(root) });

export const workOf = ({ start, about, ...flat }: Stored): Work => ({ start, about, root: grow(flat) });

/** Trees are never changed, so this tells cheaply that nothing was edited. */
export const untouched = (a: Work, b: Work): boolean => a.root === b.root && a.start === b.start && a.about === b.about;

export const randomToken = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => (byte % 32).toString(32)).join("");
