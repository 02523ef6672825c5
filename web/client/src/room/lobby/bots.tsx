// Other people's programs, which take challenges on terms of their own.
import { t } from "../../lib/i18n";
import { type BotRow, CLOCK_MOVES, type Info, type Settings, type Spec, type Terms } from "../../wire.gen";
import { infoOf } from "../config";
import { notices, send } from "../net/connection";
import { isGuest } from "../state/self";
import { attempt, toast } from "../state/toasts";
import { showDialog } from "../ui/dialog";
import { Person } from "../ui/person";
import { SettingsDialog, usualSettings } from "../ui/settings-form";
import { nameOf } from "../words";
import { challenge } from "./offers";

/** A game with only the openings and options that the terms allow. */
function narrowed(info: Info, terms: Terms): Info {
  return {
    ...info,
    openings: info.openings.filter((opening) => terms.openings?.includes(opening) ?? true),
    options: info.options?.map((option) => {
      const values = terms.options?.[option.name]?.map(
        (text) => option.values.find((value) => String(value) === text) ?? Number(text),
      );
      return values ? { ...option, values, follows: false } : option;
    }),
  };
}

/** The nearest spec that the terms allow. */
function fitted(spec: Spec, terms: Terms): Spec {
  const { openings, options = [] } = narrowed(infoOf(spec.game), terms);
  const chosen = { ...spec.options };
  for (const { name, values } of options) {
    const allowed = values.find((value) => value === chosen[name]) ?? values[0];
    if (terms.options?.[name] && allowed !== undefined) chosen[name] = allowed;
  }
  const opening = openings.find((each) => each === spec.opening) ?? openings[0] ?? "";
  return { game: spec.game, opening, options: options.length > 0 ? chosen : undefined };
}

function firstSettings(terms: Terms): Settings {
  const { games, minMinutes = 0, maxMinutes = Number.POSITIVE_INFINITY } = terms;
  const usual = usualSettings();
  const spec = games.includes(usual.game) ? usual : { game: games[0] ?? "", opening: "" };
  const length = usual.minutes + (CLOCK_MOVES * (usual.increment + (usual.period ?? 0))) / 60;
  const minutes = Math.min(Math.max(10, minMinutes), maxMinutes);
  const clock = length < minMinutes || length > maxMinutes ? { minutes, increment: 0, periods: 0, period: 0 } : {};
  return { ...usual, ...fitted(spec, terms), ...clock, days: 0, rated: false };
}

function showTerms({ nick, terms }: BotRow): void {
  const { minMinutes = 0, maxMinutes = 0 } = terms;
  const limits = [
    t("room.error.bot-friendly"),
    minMinutes > 0 && t("room.bots.min-minutes", { minutes: minMinutes }),
    maxMinutes > 0 && t("room.bots.max-minutes", { minutes: maxMinutes }),
    minMinutes + maxMinutes > 0 && t("room.bots.clock-moves", { moves: CLOCK_MOVES }),
  ];
  showDialog(
    <SettingsDialog
      key={nick}
      title={t("room.challenge.title", { nick })}
      label={t("room.challenge.send")}
      initial={firstSettings(terms)}
      brief
      friendly
      only={{
        games: terms.games,
        narrow: (info) => narrowed(info, terms),
        suggest: (info) => fitted({ game: info.name, opening: "" }, terms),
      }}
      run={(settings) => challenge(nick, settings)}
    >
      <p class="small muted">{limits.filter(Boolean).join(" ")}</p>
    </SettingsDialog>,
  );
}

export async function showBotDialog(nick: string): Promise<void> {
  if (isGuest.value) toast({ text: t("room.error.members-only") });
  else await attempt(async () => showTerms(await send<BotRow>({ op: "bot", nick }, () => {})));
}

notices.on(({ type, from = "", table = 0, reason }) => {
  if (type !== "declined") return;
  toast({ text: `${t("room.bots.declined", { nick: from, table })} ${t(`room.error.${reason}`)}`, seconds: 12 });
});

export function Bots({ rows }: { rows: BotRow[] }) {
  if (rows.length === 0) return null;
  return (
    <>
      <h2>{t("room.bots")}</h2>
      <ul class="plain">
        {rows.map(({ nick, terms }) => (
          <li key={nick} class="offer-row">
            <span>
              <Person player={{ nick, kind: "bot" }} />
              <span class="muted small">{terms.games.map((game) => nameOf("game", game)).join(" · ")}</span>
            </span>
            <button
              type="button"
              class="small"
              aria-label={t("room.challenge.title", { nick })}
              onClick={() => showBotDialog(nick)}
            >
              {t("room.challenge")}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
