import { render } from "preact";
import "../room/arrival";
import { container } from "../room/config";
import "../room/extensions";
import { retryDelay } from "../room/net/backoff";
import { stayConnected } from "../room/net/connection";
import { Room } from "../room/room";
import { counts } from "../room/state/lobby";
import { anyGame } from "../room/state/tables";
import "../room/state/unsent-action";
import { ignoreStrayClicks } from "../room/ui/presses";

ignoreStrayClicks();
stayConnected((attempt) => retryDelay(attempt, anyGame.value, counts.value.online));
render(<Room />, container);
