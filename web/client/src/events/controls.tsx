// What an organiser and an arbiter can do in a tournament's room.
import { useEffect, useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { serverNow } from "../room/state/self";
import { attempt } from "../room/state/toasts";
import { confirmFirst, Dialog, showDialog } from "../room/ui/dialog";
import { Select } from "../room/ui/fields";
import { Person } from "../room/ui/person";
import type { EventBoard } from "../wire.gen";
import { Extension } from "./cups";
import type { Shown } from "./room";
import { formatOutcome } from "./words";

const LONGEST_BREAK = 3_600_000;
const RULINGS = ["1-0", "1/2", "0-1", "+/-", "-/+", "-/-"];

function Small({ label, run }: { label: string; run(): unknown }) {
  return (
    <button type="button" class="small" onClick={run}>
      {label}
    </button>
  );
}

export function Controls({ event, view }: Shown) {
  const [organises, arbitrates] = [event.organises.value, event.arbitrates.value];
  if (!organises && !arbitrates) return null;
  const act = (op: string, fields?: object) => () => attempt(() => event.command(op, fields));
  const { waiting = [], paused, round } = view;
  const arena = view.format === "arena";
  const stop = t(round ? (arena ? "events.arena.stop" : "events.stop") : "events.call-off");
  // Players may be counting on the announced start, or on the timetable.
  const timetabled = (view.due ?? 0) - serverNow() > LONGEST_BREAK;
  const hurry =
    round && !timetabled
      ? act("hurry")
      : () => confirmFirst(t("events.hurry"), t("events.hurry-sure"), t("events.hurry"), () => event.command("hurry"));
  return (
    <section class="event-controls" aria-label={t("events.controls")}>
      {organises && view.due && !paused && view.entered > 1 && <Small label={t("events.hurry")} run={hurry} />}
      {arbitrates && (
        <Small label={t(paused ? "events.resume" : "events.pause")} run={act("pause", { paused: !paused })} />
      )}
      {arbitrates && round > 0 && (
        <Small label={t("events.correct")} run={() => showDialog(<Correction event={event} view={view} />)} />
      )}
      {arbitrates && view.boards?.some(({ deadline }) => deadline) && (
        <Small label={t("events.cup.extend")} run={() => showDialog(<Extension event={event} view={view} />)} />
      )}
      {organises && (arena ? !view.ending : round < view.rounds) && (
        <Small label={stop} run={() => confirmFirst(stop, t("events.sure"), stop, () => event.command("stop"))} />
      )}
      {waiting.some(({ state }) => state === "applied") && <Small label={t("events.admit-all")} run={act("admit")} />}
      {waiting.map((entrant) => (
        <span key={entrant.nick} class="event-applicant">
          <Person player={entrant} />
          <span class="badge">{t(`events.state.${entrant.state}`)}</span>
          <Small label={t("events.admit")} run={act("admit", { nick: entrant.nick })} />
          {entrant.state === "applied" && (
            <Small label={t("events.refuse")} run={act("refuse", { nick: entrant.nick })} />
          )}
        </span>
      ))}
    </section>
  );
}

export interface Ruling {
  outcome: string;
  text: string;
}

export function RulingFields({ ruling, onChange }: { ruling: Ruling; onChange(ruling: Ruling): void }) {
  return (
    <>
      <Select
        label={t("events.result")}
        name="outcome"
        value={ruling.outcome}
        options={[["", ""], ...RULINGS.map((each) => [each, t(`events.outcome.${each}`)] as const)]}
        onChange={(outcome) => onChange({ ...ruling, outcome })}
      />
      <label class="field">
        {t("events.reason")}
        <input
          name="reason"
          maxLength={200}
          value={ruling.text}
          onInput={({ currentTarget }) => onChange({ ...ruling, text: currentTarget.value })}
        />
      </label>
    </>
  );
}

/** The room shows one page of one round, so the games to choose from are fetched from the site. */
function Correction({ event, view }: Shown) {
  const [rounds, setRounds] = useState<EventBoard[][]>([]);
  const [round, setRound] = useState(view.round);
  const [board, setBoard] = useState(1);
  const [ruling, setRuling] = useState({ outcome: "", text: "" });
  const load = () =>
    fetch(`/api/v1/events/${event.id}`)
      .then((answer) => answer.json())
      .then(({ pairings = [] }) => setRounds(pairings))
      .catch(() => {});
  useEffect(() => void load(), []);
  const games = (rounds[round - 1] ?? []).filter(({ second }) => second);
  const chosen = games.find((game) => game.board === board) ?? games[0];
  // After a refusal, the list shows what has changed meanwhile.
  const run = () =>
    event.command("rule", { round, board: chosen?.board, was: chosen?.outcome ?? "", ...ruling }).finally(load);
  return (
    <Dialog title={t("events.correct")} submit={{ label: t("events.rule"), run }}>
      <Select
        label={t("events.which-round")}
        name="round"
        value={String(round)}
        options={rounds.map((_, index) => [String(index + 1), t("events.round", { round: index + 1 })])}
        onChange={(value) => setRound(Number(value))}
      />
      <Select
        label={t("events.which-game")}
        name="board"
        value={String(chosen?.board)}
        options={games.map(({ board, first, second, outcome }) => [
          String(board),
          `${board}. ${first} – ${second} ${outcome ? formatOutcome(outcome) : ""}`,
        ])}
        onChange={(value) => setBoard(Number(value))}
      />
      <RulingFields ruling={ruling} onChange={setRuling} />
    </Dialog>
  );
}
