// Work that the hall has not confirmed waits in the browser's storage, which outlasts the tab and the login.
import { memory } from "../../room/memory";
import type { Stored } from "./work";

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
  tree: Stored;
  /** Of the saves that got no answer. */
  stamps: string[];
}

const PREFIX = "herna.draft.";

/** The member to whom the page was sent, if any. */
export const member = (): string => document.getElementById("bell-menu")?.dataset.member ?? "";

/** Each page has a slot of its own, so that no tab overwrites another's draft. It tells whether the browser took it. */
export function writeDraft(slot: string, draft: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + slot, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export const dropDraft = (slot: string): void => memory("localStorage", `draft.${slot}`).write();

/** The drafts of this member, and those of guests. */
export function drafts(): { slot: string; draft: Draft }[] {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => ({ slot: name.slice(PREFIX.length), draft: JSON.parse(localStorage[name]) as Draft }))
      .filter(({ draft }) => !draft.owner || draft.owner === member());
  } catch {
    return [];
  }
}
