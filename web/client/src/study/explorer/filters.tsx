import { t } from "../../lib/i18n";

/** Each is a parameter of the API. */
export type Chosen = Partial<Record<"opening" | "rating" | "player" | "colour" | "source", string>>;

const RATINGS = ["1200", "1400", "1600", "1800", "2000", "2200", "2400"];

/** Leaves out what is blank, and what does not apply to the game or without a player. */
export function inForce(chosen: Chosen, openings: readonly string[] | undefined): [string, string][] {
  const player = chosen.player?.trim();
  const opening = openings?.find((name) => name === chosen.opening);
  const all = { ...chosen, player, opening, colour: player && chosen.colour };
  return Object.entries(all).flatMap(([name, value]) => (value ? [[name, value] as [string, string]] : []));
}

interface Props {
  chosen: Chosen;
  openings: readonly string[];
  onChange: (chosen: Chosen) => void;
}

export function Filters({ chosen, openings, onChange }: Props) {
  const choice = (name: keyof Chosen, values: readonly string[], word: (value: string) => string, disabled = false) => (
    <label>
      {t(`explorer.filter.${name}`)}
      <select
        value={values.find((value) => value === chosen[name]) ?? ""}
        disabled={disabled}
        onChange={(event) => onChange({ ...chosen, [name]: event.currentTarget.value })}
      >
        <option value="">{t("explorer.any")}</option>
        {values.map((value) => (
          <option key={value} value={value}>
            {word(value)}
          </option>
        ))}
      </select>
    </label>
  );
  const count = inForce(chosen, openings).length;
  return (
    <details class="explorer-filters">
      <summary>
        {t("explorer.filters")} {count > 0 && <span class="badge">{count}</span>}
      </summary>
      <div>
        <label>
          {t("explorer.filter.player")}
          <input
            type="search"
            maxLength={100}
            autocomplete="off"
            autocapitalize="off"
            value={chosen.player ?? ""}
            onInput={(event) => onChange({ ...chosen, player: event.currentTarget.value })}
          />
        </label>
        {choice("colour", ["black", "white"], (colour) => t(`colour.${colour}`), !chosen.player?.trim())}
        {openings.length > 1 && choice("opening", openings, (opening) => t(`opening.${opening}`))}
        {choice("rating", RATINGS, String)}
        {choice("source", ["hall", "collections"], (source) => t(`explorer.source.${source}`))}
        <button type="button" class="small" onClick={() => onChange({})}>
          {t("explorer.clear")}
        </button>
      </div>
    </details>
  );
}
