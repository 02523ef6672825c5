import { t } from "../../lib/i18n";
import { changePrefs, isGuest, look, self } from "../state/self";
import { Dialog } from "./dialog";
import { Check, Select } from "./fields";

const labelled = <const Value extends string>(name: string, values: Value[]) =>
  values.map((value) => [value, t(`room.prefs.${name}.${value}`)] as const);

export function PrefsDialog() {
  const { prefs } = self.value;
  return (
    <Dialog title={t("room.prefs")}>
      <Select
        label={t("room.prefs.look")}
        name="look"
        value={look.value}
        options={labelled("look", ["wood", "paper"])}
        onChange={(chosen) => changePrefs({ look: chosen })}
      />
      <Select
        label={t("room.prefs.confirm")}
        name="confirm"
        value={prefs.confirm || "touch"}
        options={labelled("confirm", ["touch", "always", "never"])}
        onChange={(confirm) => changePrefs({ confirm })}
      />
      <Select
        label={t("room.prefs.whispers")}
        name="whispers"
        value={prefs.whispers || "all"}
        options={labelled("whispers", ["all", "contacts", "nobody"])}
        onChange={(whispers) => changePrefs({ whispers })}
      />
      <Check name="sound" checked={!prefs.silent} onChange={(on) => changePrefs({ silent: !on })}>
        {t("room.prefs.sound")}
      </Check>
      <Check
        name="countdown"
        checked={!prefs.noCountdown}
        disabled={prefs.silent}
        onChange={(on) => changePrefs({ noCountdown: !on })}
      >
        {t("room.prefs.countdown")}
      </Check>
      <Check name="noInvitations" checked={prefs.noInvitations} onChange={(on) => changePrefs({ noInvitations: on })}>
        {t("room.prefs.no-invitations")}
      </Check>
      {!isGuest.value && <p class="hint dialog-note">{t("room.prefs.follow")}</p>}
    </Dialog>
  );
}
