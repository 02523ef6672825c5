import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { useAddress } from "../study/share";
import type { Setup } from "./api";
import { type Filter, Stream } from "./stream";

interface ChoiceProps {
  kind: "game" | "theme";
  value: string;
  values: readonly string[];
  onChange(value: string): void;
}

/** Chooses one game or theme, or with "" all of them. */
export function Choice({ kind, value, values, onChange }: ChoiceProps) {
  return (
    <label class="field">
      {t(`puzzles.choose.${kind}`)}
      <select name={kind} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">{t("puzzles.all")}</option>
        {values.map((each) => (
          <option key={each} value={each}>
            {t(kind === "game" ? `game.${each}` : `puzzles.theme.${each}`)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Drops a game or a theme that is not to be had. */
function fitted({ games, themes }: Setup, asked: Filter): Filter {
  const game = games.includes(asked.game) ? asked.game : "";
  return { game, theme: themes[game]?.includes(asked.theme) ? asked.theme : "" };
}

/** The stream of a game and a theme, which the address keeps. */
export function FilteredStream({ setup }: { setup: Setup }) {
  const [filter, setFilter] = useState(() => {
    const query = new URLSearchParams(location.search);
    return fitted(setup, { game: query.get("game") ?? "", theme: query.get("theme") ?? "" });
  });
  const query = String(new URLSearchParams(Object.entries(filter).filter(([, value]) => value)));
  useAddress(location.pathname + (query && `?${query}`));
  const change = (part: Partial<Filter>) => setFilter(fitted(setup, { ...filter, ...part }));
  return (
    <>
      <Stream filter={{ ...filter, own: setup.mode === "own" }} />
      <div class="filters puzzle-filters">
        <Choice kind="game" value={filter.game} values={setup.games} onChange={(game) => change({ game })} />
        <Choice
          kind="theme"
          value={filter.theme}
          values={setup.themes[filter.game] ?? []}
          onChange={(theme) => change({ theme })}
        />
        {!setup.member && <a href="/signup?next=/puzzles/rated">{t("puzzles.sign-up")}</a>}
      </div>
    </>
  );
}
