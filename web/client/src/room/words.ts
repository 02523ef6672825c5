import type { Colour } from "../board/board";
import { hasMessage, language, t } from "../lib/i18n";
import type { Settings, Spec, TimeControl } from "../wire.gen";
import { infoOf } from "./config";
import { look, myNick } from "./state/self";
import type { OpenTable } from "./state/table";

export function describeTime({ minutes, increment, periods, period = 0, days }: TimeControl): string {
  if (days) return t("correspondence.days-a-move", { count: days });
  if (!minutes && !periods) return t("room.time.none");
  const main = increment ? `${minutes}+${increment}` : t("room.time.minutes", { minutes });
  return periods ? `${main} ${t("room.time.byoyomi", { periods, seconds: period })}` : main;
}

/** The name of a game, an opening or an option; until it has a text, its code. */
export const nameOf = (kind: string, code: string): string =>
  hasMessage(`${kind}.${code}`) ? t(`${kind}.${code}`) : code;

export const optionValue = (option: string, value: string | number | boolean): string =>
  typeof value === "boolean" ? t(value ? "common.yes" : "common.no") : nameOf(`game.option.${option}`, String(value));

export const describeGame = ({ game, opening, options = {} }: Spec): string =>
  [
    nameOf("game", game),
    ...(opening === "none" ? [] : [nameOf("opening", opening)]),
    ...(infoOf(game).options ?? []).flatMap(({ name, values, unrated }) => {
      const value = options[name];
      // No handicap goes without saying.
      if (value === undefined || (unrated && value === values[0])) return [];
      return `${nameOf("game.option", name)}: ${optionValue(name, value)}`;
    }),
  ].join(" · ");

const describeStakes = ({ rated }: Settings): string => t(rated ? "common.rated" : "common.friendly");

export const describeSettings = (settings: Settings): string =>
  [describeGame(settings), describeTime(settings), describeStakes(settings)].join(" · ");

/** The settings that most tables leave alone. */
function describeOptions(settings: Settings): string[] {
  return [
    settings.private && t("room.access.private"),
    settings.minRating && t("room.access.rating", { rating: settings.minRating }),
    settings.noTakebacks && t("room.settings.no-takebacks"),
    settings.showFouls && t("room.settings.show-fouls"),
  ].filter((words) => typeof words === "string");
}

/** Everything but the game and its opening. */
export const describeTerms = (settings: Settings): string =>
  [describeTime(settings), describeStakes(settings), ...describeOptions(settings)].join(" · ");

/** A table's number, or for a game by days, whose number means nothing to people, its other players. */
export function tableName({ byDays, number, snapshot }: OpenTable): string {
  if (!byDays) return String(number);
  return snapshot.value.seats.flatMap((seat) => (seat && seat.nick !== myNick.value ? seat.nick : [])).join(" – ");
}

export const tableTitle = (table: OpenTable): string =>
  t(table.byDays ? "correspondence.title" : "room.table.title", { table: tableName(table) });

type Laid = { layout?: string };

/** Only stones on crossings can be crosses and noughts instead. */
export const lookOf = (board?: Laid) => (board?.layout ? "wood" : look.value);

/** Black and White, or crosses and noughts. */
export const sideName = (colour: Colour, board?: Laid): string =>
  t(lookOf(board) === "paper" ? `room.side.${colour}` : `colour.${colour}`);

export const kindName = (kind = ""): string => (hasMessage(`room.kind.${kind}`) ? t(`room.kind.${kind}`) : "");

const regions = new Intl.DisplayNames([language], { type: "region" });

export const countryName = (code: string): string => (/^[A-Z]{2}$/.test(code) && regions.of(code)) || code;

export function formatClock(milliseconds: number, tenths = false): string {
  const seconds = Math.floor(milliseconds / 1000);
  const pad = (n: number) => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${head}:${pad(seconds % 60)}${tenths ? `.${Math.floor(milliseconds / 100) % 10}` : ""}`;
}
