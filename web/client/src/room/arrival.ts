// Acts on the address that the room was opened with.
import { FIRST_GAME } from "../games/games";
import { arrival } from "./config";
import { seek } from "./lobby/starters";
import { welcomes } from "./net/connection";
import { changePrefs, isGuest } from "./state/self";
import { findTable, showTable } from "./state/tables";
import { attempt } from "./state/toasts";

const forget = welcomes.on(async (welcome) => {
  forget();
  const table = Number(arrival.get("table"));
  if (table) await showTable(table, arrival.get("key") ?? undefined);
  else if (arrival.get("quick") === "first" && !welcome.tables?.length) {
    if (!welcome.prefs.look) await changePrefs({ look: "paper" });
    await attempt(() => seek({ ...FIRST_GAME, minutes: 10, increment: 0, rated: false }));
  }
  // A reload must not do it again, but a guest who logs in to take a rated seat needs the key once more.
  if (isGuest.value && findTable(table)?.snapshot.value.settings.rated) return;
  const url = new URL(location.href);
  for (const name of ["table", "key", "quick", "computer"]) url.searchParams.delete(name);
  history.replaceState(null, "", url);
});
