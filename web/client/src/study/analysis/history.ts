import { effect } from "@preact/signals";
import { t } from "../../lib/i18n";
import { ADDRESS_DELAY_MS } from "../share";
import { type Fields, fromLink, toFields, toLink } from "./link";
import { messages, past, study, update } from "./state";

/**
 * The whole study lives in its entry of the browser's history, which outlasts a reload and Back, and
 * holds far more than an address. What a page writes there once a reload has begun is lost, so on
 * leaving it also puts a copy in the session's storage, which the entry with the same `key` takes back.
 */
interface Entry {
  key: string;
  fields: Fields;
}

const COPY = "analysis";

let timer: number | undefined;

const present = (): Entry => ({ key: history.state?.key ?? String(Math.random()), fields: toFields(study.value) });

function save(): void {
  clearTimeout(timer);
  try {
    history.replaceState(present(), "", toLink(study.value).path);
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

function savedFields({ key, fields }: Entry): Fields {
  const copy = withStorage<Entry | null>((storage) => JSON.parse(storage.getItem(COPY) ?? "null"));
  if (copy?.key !== key) return fields;
  sessionStorage.removeItem(COPY);
  return copy.fields;
}

function open(): void {
  const link = location.hash.includes("=") ? location.hash.slice(1) : location.search;
  try {
    const fields = new URLSearchParams(history.state ? savedFields(history.state) : link);
    update(fromLink(fields));
    if (fields.has("part")) messages.value = [t("analysis.opened-part")];
  } catch {
    messages.value = [t("analysis.bad-link")];
  }
}

/** Opens the study that this entry of the history holds, or else the one that its address names, and keeps both in step. */
export function followHistory(): void {
  open();
  past.value = [];
  effect(() => {
    void study.value;
    clearTimeout(timer);
    timer = setTimeout(save, ADDRESS_DELAY_MS);
  });
  save();
  // Chromium forgets an entry whose address changes during a reload.
  addEventListener("beforeunload", () => clearTimeout(timer));
  addEventListener("pagehide", () => withStorage((storage) => storage.setItem(COPY, JSON.stringify(present()))));
  // A page that was only asleep will outdate its copy.
  addEventListener("pageshow", ({ persisted }) => persisted && withStorage((storage) => storage.removeItem(COPY)));
  addEventListener("popstate", () => {
    // Neither a jump within the page nor the study's own link, which may hold less, names another study.
    const names = location.hash.includes("=") && location.pathname + location.hash !== toLink(study.value).path;
    if (history.state || names) open();
    save();
  });
}
