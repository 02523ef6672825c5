// Acts on the address that the room was opened with.
import { arrival } from "./config";
import { meetOnArrival } from "./lobby/arrival";
import { welcomes } from "./net/connection";
import { isGuest } from "./state/self";
import { findTable, showTable } from "./state/tables";

const forget = welcomes.on(async (welcome) => {
  forget();
  const table = Number(arrival.get("table"));
  if (table) await showTable(table, arrival.get("key") ?? undefined);
  else await meetOnArrival(welcome);
  // A reload must not do it again, but a guest who logs in to take a rated seat needs the key once more.
  if (isGuest.value && findTable(table)?.snapshot.value.settings.rated) return;
  const url = new URL(location.href);
  for (const name of ["table", "key", "quick", "computer", "take", "challenge"]) url.searchParams.delete(name);
  history.replaceState(null, "", url);
});
