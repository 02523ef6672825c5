import { computed, signal } from "@preact/signals";
import { startOf } from "./link";
import { annotate, EMPTY, lineOf, type Study } from "./tree";

const UNDO_STEPS = 200;

export const blank = (game: string): Study => ({ start: startOf(game), about: {}, root: EMPTY, path: [], at: 0 });

export const study = signal(blank("renju"));
export const line = computed(() => lineOf(study.value));
export const past = signal<readonly Study[]>([]);
export const future = signal<readonly Study[]>([]);

/** What is amiss with the latest link or file. */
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

let typed: Study | undefined;

/** Changes the comment on the position shown. An unbroken run of typing is one step to undo. */
export function comment(text: string): void {
  const continued = study.value === typed;
  typed = annotate(study.value, text);
  if (continued) study.value = typed;
  else update(typed);
}

function travel(from: typeof past, to: typeof past): void {
  const target = from.value.at(-1);
  if (!target) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, study.value];
  study.value = target;
  typed = undefined;
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);
