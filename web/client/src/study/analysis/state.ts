import { computed, signal } from "@preact/signals";
import { startOf, USUAL_GAME } from "./link";
import { annotate, EMPTY, lineOf, play, type Study } from "./tree";

const UNDO_STEPS = 200;

export const blank = (game: string): Study => ({ start: startOf(game), about: {}, root: EMPTY, path: [], at: 0 });

export const study = signal(blank(USUAL_GAME));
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

export const playMove = (move: string): void => update(play(study.value, move));

/** Adds a line from the position shown, and goes so many steps into it. */
export const playLine = (moves: readonly string[], steps = 1): void =>
  update({ ...moves.reduce(play, study.value), at: study.value.at + steps });

/** Shows a study that Undo must not lead away from, since the steps before it belong to another. */
export function reset(next: Study): void {
  past.value = [];
  future.value = [];
  study.value = next;
}

/** Keeps Undo and Redo within the study on the board. Edits hand its `about` on, and every other study has its own. */
export function forgetOtherStudies(): void {
  for (const steps of [past, future]) steps.value = steps.value.filter(({ about }) => about === study.value.about);
}

let typed: Study | undefined;

/** Changes the comment on the position shown. An unbroken run of typing is one step to undo. */
export function comment(text: string): void {
  const continued = study.value === typed;
  typed = annotate(study.value, { comment: text });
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
