import { batch, effect, untracked } from "@preact/signals";
import { t } from "../../lib/i18n";
import { saveLeftovers } from "../kept/leftovers";
import { followEdits, isOpen, keeper, leaveSource, openSource, sourceQuery } from "../kept/source";
import { ADDRESS_DELAY_MS } from "../share";
import { type Fields, fromLink, toFields, toLink, viewOf } from "./link";
import { blank, messages, past, reset, study, update } from "./state";
import type { Study } from "./tree";

/**
 * The whole study lives in its entry of the browser's history, which outlasts a reload and Back, and
 * holds far more than an address. What a page writes there once a reload has begun is lost, so on
 * leaving it also puts a copy in the session's storage, which the entry with the same `key` takes back.
 * The entry of a kept or shared analysis only names it.
 */
interface Entry {
  key: string;
  fields: Fields;
}

const COPY = "analysis";

let timer: number | undefined;

const present = (): Entry => ({ key: history.state?.key ?? String(Math.random()), fields: toFields(study.value) });

function sourceAddress(): string {
  const view = new URLSearchParams(viewOf(study.value));
  return `${location.pathname}?${sourceQuery.value}${view.toString() && `#${view}`}`;
}

function save(): void {
  clearTimeout(timer);
  if (!isOpen()) return;
  try {
    if (sourceQuery.value) history.replaceState(null, "", sourceAddress());
    else history.replaceState(present(), "", toLink(study.value).path);
  } catch {
    const warning = t("analysis.not-kept");
    if (!messages.value.includes(warning)) messages.value = [...messages.value, warning];
  }
}

/** A storage that is full or refused leaves the entry to do alone. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** The copy made on leaving this entry, or without a key any entry. */
function takeCopy(key?: string): Fields | undefined {
  const copy = withStorage<Entry | null>((storage) => JSON.parse(storage.getItem(COPY) ?? "null"));
  if (!copy || (key && copy.key !== key)) return undefined;
  sessionStorage.removeItem(COPY);
  return copy.fields;
}

function open(): void {
  const query = new URLSearchParams(location.search);
  if (openSource(query, new URLSearchParams(location.hash.slice(1)))) return;
  const show = leaveSource() ? reset : update;
  const link = location.hash.includes("=") ? location.hash.slice(1) : location.search;
  const entry: Entry | null = history.state;
  const held = entry ? (takeCopy(entry.key) ?? entry.fields) : query.has("resume") && takeCopy();
  try {
    const fields = new URLSearchParams(held || link);
    show(fromLink(fields));
    if (fields.has("part")) messages.value = [t("analysis.opened-part")];
  } catch {
    if (show === reset) reset(blank(study.value.start.game));
    messages.value = [t("analysis.bad-link")];
  }
}

/** Begins another study in a new entry of the history, so that Back returns to this one and a kept one is not overwritten. */
export function begin(next: Study): void {
  save();
  history.pushState(null, "", location.pathname);
  batch(() => (leaveSource() ? reset : update)(next)); // or a private analysis would be spelled out in the address
  save();
}

/** Has logging in, and a change of language or theme, come back to the study. */
function comeBack({ target }: Event): void {
  if (!isOpen() || !(target instanceof Element)) return;
  const next = sourceQuery.value ? sourceAddress() : `${location.pathname}?resume`;
  const link = target.closest<HTMLAnchorElement>('a[href^="/login?"], a[href^="/signup?"]');
  if (link) link.search = String(new URLSearchParams({ next }));
  target.closest("form")?.querySelector("input[name=next]")?.setAttribute("value", next);
}

/** Opens the study that this entry of the history holds, or else the one that its address names, and keeps both in step. */
export function followHistory(): void {
  batch(open);
  past.value = [];
  followEdits(() => begin(study.value));
  void saveLeftovers(keeper.value).then((saved) => (saved > 0 ? keeper.value?.sync() : undefined));
  effect(() => {
    void sourceQuery.value;
    untracked(save); // at once, since a reload must find an analysis that has just been kept
  });
  effect(() => {
    void study.value;
    clearTimeout(timer);
    timer = setTimeout(save, ADDRESS_DELAY_MS);
  });
  addEventListener("click", comeBack, { capture: true });
  // Chromium forgets an entry whose address changes during a reload.
  addEventListener("beforeunload", () => clearTimeout(timer));
  addEventListener("pagehide", () => {
    if (!sourceQuery.value) withStorage((storage) => storage.setItem(COPY, JSON.stringify(present())));
  });
  // A page that was only asleep will outdate its copy.
  addEventListener("pageshow", ({ persisted }) => persisted && withStorage((storage) => storage.removeItem(COPY)));
  addEventListener("popstate", () => {
    // Neither a jump within the page nor the study's own link, which may hold less, names another study.
    const names = location.hash.includes("=") && location.pathname + location.hash !== toLink(study.value).path;
    if (history.state || names || location.search) batch(open); // or leaving a source would overwrite the entry before it is read
    save();
  });
}
