// The addresses that lead to an opponent: Play now, a seek or challenge to take, and somebody to challenge.
import { FIRST_GAME } from "../../games/games";
import { t } from "../../lib/i18n";
import type { Welcome } from "../../wire.gen";
import { arrival } from "../config";
import { changePrefs } from "../state/self";
import { attempt, toast } from "../state/toasts";
import { usualSettings } from "../ui/settings-form";
import { showBotDialog } from "./bots";
import { showChallengeDialog } from "./challenge-dialog";
import { seek, take } from "./offers";

/** A link from anywhere else, such as the forum, must not put somebody into a rated game unasked. */
const pressedOurButton = ["/", "/seeks", "/play"].some(
  (path) => document.referrer.split(/[?#]/)[0] === location.origin + path,
);

async function playNow({ kind, prefs, ratings }: Welcome): Promise<void> {
  if (prefs.last || ratings) {
    const usual = usualSettings();
    await seek({ ...usual, rated: usual.rated && kind === "member" && pressedOurButton });
    return;
  }
  if (!prefs.look) await changePrefs({ look: "paper" });
  await seek({ ...FIRST_GAME, minutes: 10, increment: 0, rated: false });
}

export async function meetOnArrival(welcome: Welcome): Promise<void> {
  const [code, nick, bot] = [arrival.get("take"), arrival.get("challenge"), arrival.get("bot")];
  if (code && pressedOurButton) await take(code);
  else if (code) toast({ text: t("room.challenge.choose") });
  else if (bot) await showBotDialog(bot);
  // A profile names the room only of somebody who is in one.
  else if (nick && welcome.kind === "member") showChallengeDialog(nick, arrival.has("room"));
  else if (nick) toast({ text: t("room.error.members-only") });
  else if (arrival.get("quick") === "first" && !welcome.tables?.length) await attempt(() => playNow(welcome));
}
