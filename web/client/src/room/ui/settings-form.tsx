import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { isRatable } from "../../lib/options";
import { type Settings, START_RATING } from "../../wire.gen";
import { infoOf, isOffered } from "../config";
import { isGuest, self } from "../state/self";
import { ClockFields } from "./clock-fields";
import { Dialog } from "./dialog";
import { Check, Select } from "./fields";
import { type SpecChoices, SpecFields, specOf, usualSpec } from "./spec-fields";

const DAYS = [1, 2, 3, 5, 7, 10, 14];
const MIN_RATINGS = Array.from({ length: 9 }, (_, i) => START_RATING + 150 * i);

const FIRST_SETTINGS: Settings = { ...usualSpec(infoOf()), minutes: 10, increment: 0, rated: true };

export function usualSettings(): Settings {
  const remembered = self.value.prefs.last;
  const last = remembered && isOffered(remembered.game) ? remembered : FIRST_SETTINGS;
  return {
    ...last,
    private: false,
    minutes: last.minutes || (last.periods ? 0 : 10),
    rated: last.rated && !isGuest.value && !self.value.pupil,
  };
}

interface FormProps {
  title: string;
  label: string;
  initial: Settings;
  /** Leaves out what only a table's owner sets. */
  brief?: boolean;
  /** Also offers a member a game by days. Needs `brief`. */
  byDays?: boolean;
  /** Against the computer there are no stakes, and 0 minutes means no clock. */
  practice?: boolean;
  /** Offers no rated game. */
  friendly?: boolean;
  /** The games on offer, if not all. */
  only?: SpecChoices;
  run(settings: Settings): Promise<unknown>;
  children?: ComponentChildren;
}

export function SettingsDialog(props: FormProps) {
  const { title, label, initial, brief, byDays, practice, friendly = practice, only, run, children } = props;
  const [settings, setSettings] = useState(initial);
  const change = (changes: Partial<Settings>) => setSettings((before) => ({ ...before, ...changes }));
  const { minutes, increment, periods, period, days } = settings;
  const byoyomi = periods ? { periods, period } : { periods: undefined, period: undefined };
  const { fouls, options } = infoOf(settings.game);
  const ratable = isRatable(options, settings.options);
  const rated = settings.rated && ratable;
  const foulsApply = fouls && !rated;
  const chosen: Settings = brief
    ? {
        ...specOf(settings),
        ...(days ? { minutes: 0, increment: 0, days } : { minutes, increment, ...byoyomi }),
        rated,
      }
    : {
        ...settings,
        ...byoyomi,
        rated,
        increment: minutes ? increment : 0,
        showFouls: foulsApply && settings.showFouls,
      };

  return (
    <Dialog title={title} submit={{ label, run: () => run(chosen) }}>
      {children}
      <SpecFields spec={settings} suggest={usualSpec} {...only} onChange={change} />
      {byDays && !isGuest.value && (
        <Select
          label={t("room.settings.pace")}
          name="days"
          value={String(days ?? 0)}
          options={[
            ["0", t("room.settings.live")],
            ...DAYS.map((count) => [String(count), t("correspondence.days-a-move", { count })] as const),
          ]}
          onChange={(count) => change({ days: Number(count) })}
        />
      )}
      {!days && <ClockFields time={settings} optional={practice} change={change} />}
      {!brief && !self.value.pupil && <Access settings={settings} change={change} />}
      {!friendly && !self.value.pupil && (
        <Check
          name="rated"
          checked={rated}
          disabled={isGuest.value || !ratable}
          onChange={(on) => change({ rated: on })}
        >
          {t("common.rated")} {isGuest.value && <a href="/signup?next=/play">{t("room.settings.needs-account")}</a>}
        </Check>
      )}
      {!friendly && !ratable && <p class="hint">{t("room.error.unratable")}</p>}
      {rated && <p class="hint">{t(`room.settings.rated-${chosen.private ? "private" : "public"}`)}</p>}
      {!brief && (
        <Check name="noTakebacks" checked={settings.noTakebacks} onChange={(on) => change({ noTakebacks: on })}>
          {t("room.settings.no-takebacks")}
        </Check>
      )}
      {!brief && fouls && (
        <Check
          name="showFouls"
          checked={chosen.showFouls}
          disabled={!foulsApply}
          onChange={(on) => change({ showFouls: on })}
        >
          {t("room.settings.show-fouls")} <span class="hint">{t("room.settings.show-fouls-hint")}</span>
        </Check>
      )}
    </Dialog>
  );
}

function Access({ settings, change }: { settings: Settings; change(changes: Partial<Settings>): void }) {
  return (
    <Select
      label={t("room.settings.access")}
      name="access"
      value={settings.private ? "private" : String(settings.minRating || "public")}
      options={[
        ["public", t("room.access.public")],
        ["private", t("room.access.private")],
        ...MIN_RATINGS.map((rating) => [String(rating), t("room.access.rating", { rating })] as const),
      ]}
      onChange={(access) => change({ private: access === "private", minRating: Number(access) || 0 })}
    />
  );
}
