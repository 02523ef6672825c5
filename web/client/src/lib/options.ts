import type { Option, Spec } from "../wire.gen";

export type Chosen = NonNullable<Spec["options"]>;

/** Sets one of a game's options. Those that follow it go back to their usual value. */
export function withOption(offered: Option[], chosen: Chosen | undefined, name: string, value: Chosen[string]): Chosen {
  const changed = { ...chosen, [name]: value };
  const later = offered.slice(offered.findIndex((option) => option.name === name) + 1);
  for (const option of later) if (option.follows) delete changed[option.name];
  return changed;
}

export const isRatable = (offered: Option[] = [], chosen: Chosen = {}): boolean =>
  offered.every(({ name, values, unrated }) => !unrated || (chosen[name] ?? values[0]) === values[0]);
