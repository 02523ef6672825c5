// Loads the tournament and league code only for those who meet an event.
import { arrival } from "../room/config";
import { notices } from "../room/net/connection";
import { tableChanges } from "../room/state/tables";
import type { EventNews } from "../wire.gen";

const load = () => import("./mount");

notices.on((notice) => {
  if (notice.type.startsWith("event")) load().then(({ hear }) => hear(notice as EventNews));
});
tableChanges.on(({ before, after }) => !before && after.event && load());
if (arrival.has("event") || arrival.has("fixture")) load();
