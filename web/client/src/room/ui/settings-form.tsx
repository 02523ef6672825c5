import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { type Settings, START_RATING } from "../../wire.gen";
import { infoOf } from "../config";
import { isGuest, lastSettings, self } from "../state/self";
import { describeTime } from "../words";
import { Dialog } from "./dialog";
import { Check, Select } from "./fields";
import { SpecFields, specOf, usualSpec } from "./spec-fields";

const MINUTES = [1, 2, 3, 5, 7, 10, 15, 20, 30];
const MIN_RATINGS = Array.from({ length: 9 }, (_, i) => START_RATING + 150 * i);

const FIRST_SETTINGS: Settings = { ...usualSpec(infoOf()), minutes: 10, increment: 0, rated: true };

export function usualSettings(): Settings {
  const last = lastSettings.value ?? self.value.prefs.last ?? FIRST_SETTINGS;
  return { ...last, private: false, minutes: last.minutes || 10, rated: last.rated && !isGuest.value };
}

interface FormProps {
  title: string;
  label: string;
  initial: Settings;
  /** Leaves out what only a table's owner sets. */
  brief?: boolean;
  /** Against the computer there are no stakes, and 0 minutes means no clock. */
  practice?: boolean;
  run(settings: Settings): Promise<unknown>;
  children?: ComponentChildren;
}

export function SettingsDialog({ title, label, initial, brief, practice, run, children }: FormProps) {
  const [settings, setSettings] = useState(initial);
  const change = (changes: Partial<Settings>) => setSettings((before) => ({ ...before, ...changes }));
  const { minutes, increment, rated } = settings;
  const { fouls } = infoOf(settings.game);
  const foulsApply = fouls && !rated;
  const chosen: Settings = brief
    ? { ...specOf(settings), minutes, increment, rated }
    : { ...settings, increment: minutes ? increment : 0, showFouls: foulsApply && settings.showFouls };

  return (
    <Dialog title={title} submit={{ label, run: () => run(chosen) }}>
      {children}
      <SpecFields spec={settings} suggest={usualSpec} onChange={change} />
      <div class="pair">
        <NumberField
          name="minutes"
          value={minutes}
          min={practice ? 0 : 1}
          max={999}
          onChange={(n) => change({ minutes: n })}
        />
        <NumberField name="increment" value={increment} min={0} max={180} onChange={(n) => change({ increment: n })} />
      </div>
      <div class="presets">
        {(practice ? [0, ...MINUTES] : MINUTES).map((each) => (
          <button
            key={each}
            type="button"
            aria-label={describeTime({ minutes: each, increment: 0 })}
            aria-pressed={each === minutes}
            onClick={() => change({ minutes: each })}
          >
            {each || "∞"}
          </button>
        ))}
      </div>
      {!brief && <Access settings={settings} change={change} />}
      {!practice && (
        <Check name="rated" checked={rated} disabled={isGuest.value} onChange={(on) => change({ rated: on })}>
          {t("common.rated")} {isGuest.value && <a href="/signup?next=/play">{t("room.settings.needs-account")}</a>}
        </Check>
      )}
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

interface NumberProps {
  name: string;
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}

function NumberField({ name, value, onChange, ...range }: NumberProps) {
  return (
    <label class="field">
      {t(`room.settings.${name}`)}
      <input
        type="number"
        inputMode="numeric"
        required
        name={name}
        value={Number.isNaN(value) ? "" : value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        {...range}
      />
    </label>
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
