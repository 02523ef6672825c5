import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { isGuest, lastSettings, self } from "../state/self";
import type { Settings } from "../wire";
import { Dialog } from "./dialog";
import { Check, Select } from "./fields";

/** Each game's openings; the first is offered when the game is chosen. */
export const OPENINGS: Record<string, string[]> = {
  gomoku: ["swap2", "swap", "pro", "none"],
  freestyle: ["none", "swap2", "swap", "pro"],
  renju: ["taraguchi-10", "taraguchi-5", "soosorv-8", "soosorv-4", "yamaguchi", "rif", "swap2", "none"],
  pente: ["tournament", "none"],
};

const MINUTES = [1, 2, 3, 5, 7, 10, 15, 20, 30];
const MIN_RATINGS = Array.from({ length: 9 }, (_, i) => 1200 + 150 * i);

const FIRST_SETTINGS = { game: "gomoku", opening: "swap2", minutes: 10, increment: 0, rated: true };

export function usualSettings(): Settings {
  const last = lastSettings.value ?? self.value.prefs.last ?? FIRST_SETTINGS;
  return { ...last, minutes: last.minutes || 10, rated: last.rated && !isGuest.value };
}

interface FormProps {
  title: string;
  label: string;
  initial: Settings;
  /** Leaves out what only a table's owner sets. */
  brief?: boolean;
  run(settings: Settings): Promise<unknown>;
  children?: ComponentChildren;
}

export function SettingsDialog({ title, label, initial, brief, run, children }: FormProps) {
  const [settings, setSettings] = useState(initial);
  const change = (changes: Partial<Settings>) => setSettings((before) => ({ ...before, ...changes }));
  const { game, opening, minutes, increment, rated } = settings;
  const foulsApply = game === "renju" && !rated;
  const chosen: Settings = brief
    ? { game, opening, minutes, increment, rated }
    : { ...settings, showFouls: foulsApply && settings.showFouls };

  return (
    <Dialog title={title} submit={{ label, run: () => run(chosen) }}>
      {children}
      <div class="pair">
        <Select
          label={t("room.settings.game")}
          name="game"
          value={game}
          options={Object.keys(OPENINGS).map((name) => [name, t(`game.${name}`)])}
          onChange={(name) => change({ game: name, opening: OPENINGS[name]?.[0] })}
        />
        <Select
          label={t("room.settings.opening")}
          name="opening"
          value={opening}
          options={(OPENINGS[game] ?? []).map((name) => [name, t(`opening.${name}`)])}
          onChange={(name) => change({ opening: name })}
        />
      </div>
      <div class="pair">
        <NumberField name="minutes" value={minutes} min={1} max={999} onChange={(n) => change({ minutes: n })} />
        <NumberField name="increment" value={increment} min={0} max={180} onChange={(n) => change({ increment: n })} />
      </div>
      <div class="presets">
        {MINUTES.map((each) => (
          <button
            key={each}
            type="button"
            aria-label={t("room.time.minutes", { minutes: each })}
            aria-pressed={each === minutes}
            onClick={() => change({ minutes: each })}
          >
            {each}
          </button>
        ))}
      </div>
      {!brief && <Access settings={settings} change={change} />}
      <Check name="rated" checked={rated} disabled={isGuest.value} onChange={(on) => change({ rated: on })}>
        {t("common.rated")} {isGuest.value && <a href="/signup?next=/play">{t("room.settings.needs-account")}</a>}
      </Check>
      {rated && <p class="hint">{t(`room.settings.rated-${chosen.private ? "private" : "public"}`)}</p>}
      {!brief && (
        <Check name="noTakebacks" checked={settings.noTakebacks} onChange={(on) => change({ noTakebacks: on })}>
          {t("room.settings.no-takebacks")}
        </Check>
      )}
      {!brief && game === "renju" && (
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
