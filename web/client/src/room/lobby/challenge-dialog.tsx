import { t } from "../../lib/i18n";
import type { Settings } from "../../wire.gen";
import { toast } from "../state/toasts";
import { showDialog } from "../ui/dialog";
import { SettingsDialog, usualSettings } from "../ui/settings-form";
import { challenge } from "./offers";

/** What is suggested for somebody who is not in a room. */
const USUAL_DAYS = 3;

export function showChallengeDialog(nick: string, online = true): void {
  async function run(settings: Settings) {
    await challenge(nick, settings);
    toast({ text: t("room.challenge.sent", { nick }) });
  }
  showDialog(
    <SettingsDialog
      key={nick}
      title={t("room.challenge.title", { nick })}
      label={t("room.challenge.send")}
      initial={{ ...usualSettings(), days: online ? 0 : USUAL_DAYS }}
      brief
      byDays
      run={run}
    />,
  );
}
