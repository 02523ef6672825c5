import { drafts } from "./drafts";
import { Keeper } from "./keeper";

/** Saves what other pages have left of this member's, and counts it. A guest's draft waits until somebody opens it. */
export async function saveLeftovers(open?: Keeper): Promise<number> {
  const keepers = drafts()
    .filter(({ id, draft }) => draft.owner && id !== open?.drafter.slot.id)
    .map((left) => new Keeper(left.draft, left));
  await Promise.all(keepers.map((keeper) => keeper.settle()));
  return keepers.filter((keeper) => keeper.saved.value).length;
}
