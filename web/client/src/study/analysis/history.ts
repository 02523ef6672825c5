import { effect } from "@preact/signals";
import { t } from "../../lib/i18n";
import { ADDRESS_DELAY_MS } from "../share";
import { type Fields, fromLink, toFields, toLink } from "./link";
import { messages, past, study, update } from "./state";

/**
 * The whole study lives in its entry of the browser's history, which outlasts a reload and Back, and
 * holds far more than an address. A page that is being left can no longer write there, so it puts
 * its last changes in the session's storage, under the entry's `key`.
 */
interface Entry {
  key: string;
  fields: Fields;
}

let timer: number | undefined;
let unsaved = false;

function save(): void {
  clearTimeout(timer);
  const entry: Entry = { key: `analysis ${Math.random()}`, fields: toFields(study.value) };
  try {
    history.replaceState(entry, "", toLink(study.value).path);
    unsaved = false;
  } catch {
    const warning = t("analysis.not-kept");
    if (!messages.value.includes(warning)) messages.value = [...messages.value, warning];
  }
}

function saveOnLeaving(): void {
  if (unsaved && history.state) sessionStorage.setItem(history.state.key, JSON.stringify(toFields(study.value)));
}

/** A browser that refuses its storage still has the entry. */
function savedFields({ key, fields }: Entry): Fields {
  try {
    const latest = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return latest ? JSON.parse(latest) : fields;
  } catch {
    return fields;
  }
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
    unsaved = true;
    clearTimeout(timer);
    timer = setTimeout(save, ADDRESS_DELAY_MS);
  });
  save();
  addEventListener("pagehide", saveOnLeaving);
  addEventListener("popstate", () => {
    // Neither a jump within the page nor the study's own link, which may hold less, names another study.
    const names = location.hash.includes("=") && location.pathname + location.hash !== toLink(study.value).path;
    if (history.state || names) open();
    save();
  });
}
