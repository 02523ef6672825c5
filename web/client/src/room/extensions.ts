import "../correspondence/listen";
import "../events/listen";

// Features that add to the room through slots.tsx. Each is loaded after the room itself, so that it delays no game.
import("../computer/mount");
import("../puzzles/mount");
