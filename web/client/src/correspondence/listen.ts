// Loads the code for games by days only for those who meet one.
import { arrival } from "../room/config";
import { tableChanges } from "../room/state/tables";

const load = () => import("./mount");

tableChanges.on(({ table, before }) => !before && table.byDays && load());
if (arrival.get("visit")) load();
