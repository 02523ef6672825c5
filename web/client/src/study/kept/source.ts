// Where the study on the board comes from: the member's own kept analysis, somebody's shared one, or neither.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { t } from "../../lib/i18n";
import { SIZES, viewing } from "../analysis/link";
import { forgetOtherStudies, messages, past, reset, study } from "../analysis/state";
import { lookingAt, movesOfLine } from "../analysis/tree";
import { call } from "./api";
import { type Draft, drafts, member } from "./drafts";
import { exposedKeepers, Keeper, type Own } from "./keeper";
import { randomToken, type Stored, stored, workOf } from "./work";

export interface Shared {
  link: string;
  name: string;
  author: string;
  tree: Stored;
  /** For its author. */
  key?: string;
  /** For a moderator. */
  moderated?: boolean;
}

const RETRY_MS = 3000;

export const keeper = signal<Keeper | undefined>(undefined);
export const shared = signal<Shared | undefined>(undefined);
/** The name of the shared analysis that the study on the board was made from. */
export const copiedFrom = signal("");
/** An analysis that is on its way, with the code of what holds it up. */
export const opening = signal<{ query: string; problem?: string } | undefined>(undefined);

export const isOpen = (): boolean => !opening.value;

/** What names the source in an address. */
export const sourceQuery = computed(
  () =>
    opening.value?.query ??
    (keeper.value ? `kept=${keeper.value.key}` : shared.value ? `shared=${shared.value.link}` : ""),
);

/** Tells whether there was a source. A keeper goes on saving by itself. */
export function leaveSource(): boolean {
  const had = !!sourceQuery.value;
  if (keeper.value?.unsaved) void keeper.value.sync();
  batch(() => {
    keeper.value = shared.value = opening.value = undefined;
    copiedFrom.value = "";
  });
  return had;
}

function adopt(next: Keeper, show: () => void): void {
  next.onChange = (parted) => {
    if (keeper.value !== next) return;
    // An older tree would lack the others' changes, so Undo would delete them.
    if (!parted) reset(lookingAt(next.work, movesOfLine(study.value), study.value.at));
    else messages.value = [t("kept.parted")];
  };
  batch(() => {
    leaveSource();
    show();
    keeper.value = next;
  });
}

const draftOf = (key: string, name: string, tree: Stored, owner: string): Draft => ({
  key,
  name,
  board: location.pathname,
  owner,
  revision: 0,
  tree,
});

/** Keeps the study on the board from now on. */
export function keep(name: string): void {
  if (!keeper.value) keepAnew(name, member());
}

/** Without an owner it goes to whoever is logged in. An analysis that the board leaves for it still waits for its own. */
export function keepAnew(name: string, owner = ""): void {
  const next = new Keeper(draftOf(randomToken(), name, stored(study.value), owner));
  adopt(next, () => next.edit(study.value));
  forgetOtherStudies();
  void next.sync();
}

/** A draft is newer than what the hall has, and needs no answer from it. */
function fromDraft(key: string, view: URLSearchParams): boolean {
  const left = drafts().find(({ draft }) => draft.key === key);
  if (!left) return false;
  const next = new Keeper({ ...left.draft, owner: left.draft.owner || member() }, left);
  adopt(next, () => reset(viewing(next.work, view)));
  void next.settle().then(() => next.sync());
  return true;
}

async function fetchForThisBoard<Found extends { tree: Stored }>(kind: string, id: string): Promise<Found> {
  const found = await call<Found>("GET", `${kind}/${encodeURIComponent(id)}`);
  if (!SIZES.has(found.tree.start.game)) throw new Error("not-found");
  return found;
}

/** This and the next give what puts the analysis on the board, if it is still wanted by then. */
async function fetchKept(key: string, view: URLSearchParams): Promise<() => void> {
  const { owner, name, tree, revision, link } = await fetchForThisBoard<Own>("analyses", key);
  return () => {
    const next = new Keeper({ ...draftOf(key, name, tree, owner), base: tree, revision });
    next.link.value = link;
    adopt(next, () => reset(viewing(next.work, view)));
  };
}

async function fetchShared(link: string, view: URLSearchParams): Promise<() => void> {
  const found = await fetchForThisBoard<Shared>("shared-analyses", link);
  return () =>
    batch(() => {
      leaveSource();
      reset(viewing(workOf(found.tree), view));
      shared.value = { ...found, link };
    });
}

/** Opens the analysis that an address names, and tells whether it names one. */
export function openSource(address: URLSearchParams, view: URLSearchParams): boolean {
  const kind = ["kept", "shared"].find((name) => address.has(name));
  if (!kind) return false;
  const id = address.get(kind) ?? "";
  const query = `${kind}=${id}`;
  if (query === sourceQuery.value || (kind === "kept" && fromDraft(id, view))) return true;
  batch(() => {
    leaveSource();
    opening.value = { query };
  });
  const wanted = () => opening.value?.query === query;
  const attempt = (): Promise<unknown> =>
    (kind === "kept" ? fetchKept : fetchShared)(id, view).then(
      (show) => wanted() && show(),
      ({ message: problem }: Error) => {
        if (!wanted()) return;
        opening.value = { query, problem };
        if (problem === "offline") setTimeout(attempt, RETRY_MS);
      },
    );
  void attempt();
  return true;
}

/** Hands edits to the keeper. A shared analysis cannot be edited, so at the first edit `detach` makes it the reader's own board. */
export function followEdits(detach: () => void): void {
  effect(() => {
    const [now, current] = [study.value, keeper.value];
    untracked(() => current?.edit(now));
  });
  effect(() => {
    const name = shared.value?.name;
    if (!name || past.value.length === 0) return;
    untracked(detach);
    copiedFrom.value = name;
  });
  const sync = () => void keeper.value?.sync();
  const flush = () => keeper.value?.unsaved && sync();
  document.addEventListener("visibilitychange", () => (document.hidden ? flush() : sync()));
  addEventListener("focus", sync);
  addEventListener("online", sync);
  addEventListener("pagehide", flush);
  addEventListener("beforeunload", (event) => {
    flush();
    if (exposedKeepers.size > 0) event.preventDefault();
  });
}
