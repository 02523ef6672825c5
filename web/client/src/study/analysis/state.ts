import { computed, signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import { fromLink, startOf } from "./link";
import { EMPTY, lineOf, type Study } from "./tree";

const UNDO_STEPS = 200;

export const blank = (game: string): Study => ({ start: startOf(game), root: EMPTY, path: [], at: 0 });

export const study = signal(blank("renju"));
export const line = computed(() => lineOf(study.value));
export const past = signal<readonly Study[]>([]);
export const future = signal<readonly Study[]>([]);

/** What went wrong with the latest link, file or request. */
export const messages = signal<readonly string[]>([]);

/** Moves to another study. Only a change of the tree or its start can be undone, not a look around it. */
export function update(next: Study): void {
  const now = study.value;
  if (next.root !== now.root || next.start !== now.start) {
    past.value = [...past.value.slice(1 - UNDO_STEPS), now];
    future.value = [];
    messages.value = [];
  }
  study.value = next;
}

export const goTo = (at: number): void => update({ ...study.value, at });

function travel(from: typeof past, to: typeof past): void {
  const target = from.value.at(-1);
  if (!target) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, study.value];
  study.value = target;
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

/** Opens what the address names, now and whenever a link on this page changes it. */
export function followAddress(): void {
  const open = () => {
    try {
      update(fromLink(new URLSearchParams(location.hash.slice(1) || location.search)));
    } catch {
      messages.value = [t("analysis.bad-link")];
    }
  };
  open();
  past.value = [];
  addEventListener("hashchange", () => location.hash.includes("=") && open());
}
