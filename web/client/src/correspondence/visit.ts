// Opens games by days, and keeps the one on view in the page's address, so that a reload returns to it.
import { computed, effect } from "@preact/signals";
import { t } from "../lib/i18n";
import { arrival, config } from "../room/config";
import { insist } from "../room/net/connection";
import { isRefusal, Refusal } from "../room/net/messages";
import { isGuest, turnTo } from "../room/state/self";
import { anyGame, findTable, showTable, view } from "../room/state/tables";
import { explain, toast } from "../room/state/toasts";

const RETRY_MS = 2000;

export const gameOnView = computed(() => {
  const table = findTable(Number(view.value));
  return table?.byDays ? table : undefined;
});

effect(() => turnTo(gameOnView.value?.number));

const addressOf = (code: string, room = config.room) => `/play?${new URLSearchParams({ room, visit: code })}`;

export const logInAddress = (code: string): string => `/login?${new URLSearchParams({ next: addressOf(code) })}`;

/** Gives the address to go to instead, if a refused visit has one. */
function detour(code: string, error: unknown): string | undefined {
  if (!(error instanceof Refusal)) return undefined;
  if (config.rooms.some(({ name }) => name === error.room)) return addressOf(code, error.room);
  if (error.code === "no-game") return `/games/${encodeURIComponent(code)}`;
  return error.code === "invitation-required" && isGuest.value ? logInAddress(code) : undefined;
}

/** Brings a game to the front, wherever its home is, and tells whether that is done on this page. */
export async function visit(code: string): Promise<boolean> {
  try {
    await showTable((await insist({ op: "visit", code })).table);
    return true;
  } catch (error) {
    if (isRefusal(error, "rate-limited", "paused")) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return visit(code);
    }
    const address = detour(code, error);
    if (!address) toast({ text: explain(error), seconds: 30 });
    else if (!anyGame.value) location.replace(address);
    else {
      const action = { label: t("room.challenge.open"), run: () => open(address) };
      toast({ text: t("correspondence.elsewhere"), action, seconds: 30 });
    }
    return false;
  }
}

export async function followAddress(): Promise<void> {
  const asked = arrival.get("visit");
  // After a refusal the address stays as it is, to be tried again by a reload.
  let following = !asked || (await visit(asked));
  const code = computed(() => gameOnView.value?.snapshot.value.code);
  effect(() => {
    following = !!code.value || following;
    if (!following) return;
    const url = new URL(location.href);
    if (code.value) url.searchParams.set("visit", code.value);
    else url.searchParams.delete("visit");
    history.replaceState(null, "", url);
  });
}
