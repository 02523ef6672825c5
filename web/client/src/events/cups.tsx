// What knockouts and arenas add to an event's room and banner.
import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { formatMoment } from "../lib/moment";
import { send } from "../room/net/connection";
import { showTable } from "../room/state/tables";
import { attempt } from "../room/state/toasts";
import { Dialog } from "../room/ui/dialog";
import { Select } from "../room/ui/fields";
import type { EventSelf, MatchGame } from "../wire.gen";
import type { Shown } from "./room";
import { formatPoints } from "./words";

/** Sits down to the next game of a match that is played by a deadline. */
export function playMatch(event: number): Promise<boolean> {
  return attempt(async () => showTable((await send({ op: "event.play", event })).table));
}

/** Says where a knockout's game stands: "Final, game 3 (tie-break)". */
export function describeMatchGame({ stage, game = 0, phase }: MatchGame, round = 0): string {
  const match = stage ? t(`events.cup.stage.${stage}`) : t("events.round", { round });
  const name = `${match}${t("common.comma")}${t("events.cup.game", { game })}`;
  return phase ? `${name} (${t(`events.cup.phase.${phase}`)})` : name;
}

export const awaitsPairing = ({ format, status, state, fate }: EventSelf): boolean =>
  format === "arena" && status === "running" && state === "entered" && !fate;

/** What an entrant of a running knockout or arena must not miss, if anything. */
export function cupHeadline(you: EventSelf): string {
  const nick = you.opponent ?? "";
  if (you.format === "arena") {
    if (you.table) return t("events.arena.seated", { nick });
    if (you.fate) return t("events.arena.closed");
    return awaitsPairing(you) && !you.crowded ? t("events.arena.waiting") : "";
  }
  if (you.fate) return t(`events.cup.fate.${you.fate}`);
  if (!you.game) return "";
  const sentences = [t("events.cup.seated", { where: describeMatchGame(you, you.round), nick })];
  if (you.game > 1) {
    sentences.push(t("events.cup.score", { score: formatPoints(you.score), against: formatPoints(you.against) }));
  }
  if (you.awaited) sentences.push(t("events.cup.awaited"));
  else if (you.deadline) sentences.push(t("events.cup.due", { time: formatMoment(you.deadline) }));
  return sentences.join(" ");
}

/** Lets the arbiter give more days to an unplayed game on the page in view. */
export function Extension({ event, view }: Shown) {
  const games = (view.boards ?? []).filter(({ deadline }) => deadline);
  const [board, setBoard] = useState(games[0]?.board);
  const [days, setDays] = useState(1);
  const run = () => event.command("extend", { board, days });
  return (
    <Dialog title={t("events.cup.extend")} submit={{ label: t("common.save"), run }}>
      <Select
        label={t("events.which-game")}
        name="board"
        value={String(board)}
        options={games.map(({ board, first, second, deadline = 0 }) => [
          String(board),
          `${first} – ${second}, ${formatMoment(deadline)}`,
        ])}
        onChange={(value) => setBoard(Number(value))}
      />
      <Select
        label={t("events.cup.extend-days")}
        name="days"
        value={String(days)}
        options={["1", "2", "3", "7", "14", "30"].map((each) => [each, each])}
        onChange={(value) => setDays(Number(value))}
      />
    </Dialog>
  );
}
