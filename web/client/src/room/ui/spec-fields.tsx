import { extrasOf } from "../../games/games";
import { t } from "../../lib/i18n";
import { withOption } from "../../lib/options";
import type { Info, Spec } from "../../wire.gen";
import { catalogue, infoOf } from "../config";
import { nameOf, optionValue } from "../words";
import { Select } from "./fields";

/** A game with the catalogue's defaults. */
export const plainSpec = ({ name, openings: [opening = ""] }: Info): Spec => ({
  game: name,
  opening,
  options: undefined,
});

/** A game as people usually play it against each other. */
export function usualSpec(info: Info): Spec {
  const spec = plainSpec(info);
  return { ...spec, opening: extrasOf(spec).usualOpening ?? spec.opening };
}

/** Takes the spec out of settings, whole. */
export const specOf = ({ game, opening, options }: Spec): Spec => ({ game, opening, options });

export interface SpecChoices {
  /** The games to offer, if not all. */
  games?: string[];
  /** Gives the spec that choosing a game begins with. */
  suggest(info: Info): Spec;
  /** Leaves some of a game's openings and options out. */
  narrow?(info: Info): Info;
}

interface Props extends SpecChoices {
  spec: Spec;
  onChange(changes: Partial<Spec>): void;
}

/** Chooses one of the catalogue's games, with its opening and options. */
export function SpecFields({
  spec,
  games = catalogue.games.map(({ name }) => name),
  suggest,
  narrow,
  onChange,
}: Props) {
  const { openings, options } = narrow?.(infoOf(spec.game)) ?? infoOf(spec.game);
  return (
    <div class="pair">
      <Select
        label={t("room.settings.game")}
        name="game"
        value={spec.game}
        options={games.map((name) => [name, nameOf("game", name)])}
        onChange={(game) => onChange(suggest(infoOf(game)))}
      />
      <Select
        label={t("room.settings.opening")}
        name="opening"
        value={spec.opening}
        options={openings.map((name) => [name, nameOf("opening", name)])}
        onChange={(opening) => onChange({ opening })}
      />
      {options?.map(({ name, values }) => (
        <Select
          key={name}
          label={nameOf("game.option", name)}
          name={name}
          value={JSON.stringify(spec.options?.[name] ?? values[0])}
          options={[...new Set([...values, spec.options?.[name] ?? []].flat())].map((value) => [
            JSON.stringify(value),
            optionValue(name, value),
          ])}
          onChange={(value) => onChange({ options: withOption(options, spec.options, name, JSON.parse(value)) })}
        />
      ))}
    </div>
  );
}
