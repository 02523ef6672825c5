import { extrasOf } from "../../games/games";
import { t } from "../../lib/i18n";
import { PASS, type Settings } from "../../wire.gen";
import { send } from "../net/connection";
import { Slot } from "../slots";
import { isGuest, myNick } from "../state/self";
import { againstComputer, isPlayed, isRematch } from "../state/snapshot";
import type { OpenTable } from "../state/table";
import { confirmFirst, showDialog } from "../ui/dialog";
import { Action } from "../ui/icon";
import { ChangingRow } from "../ui/presses";
import { SettingsDialog } from "../ui/settings-form";
import { Decision, questionOf } from "./decision";
import { showLink } from "./link";

export function Actions({ table }: { table: OpenTable }) {
  const { code, step, seats } = table.snapshot.value;
  const question = questionOf(table);
  const meaning = table.playing.value ? [code, question] : [step, ...seats.map((seat) => !seat?.vacant && seat?.nick)];
  return (
    <ChangingRow class="actions" meaning={meaning.join()}>
      {table.playing.value ? (
        <>
          {question ? <Decision key={question} table={table} /> : <Offers table={table} />}
          <Slot name="table-actions" table={table} />
          <GiveUp table={table} />
        </>
      ) : (
        <BetweenGames table={table} />
      )}
    </ChangingRow>
  );
}

function GiveUp({ table }: { table: OpenTable }) {
  const { code, event, noAbort } = table.snapshot.value;
  if (!isPlayed(table.snapshot.value) && !event && !noAbort) {
    return <Action icon="close" label={t("room.abort")} onClick={() => table.command("abort")} />;
  }
  // A resignation confirmed after this game has ended must not fall on the next.
  const resign = () => table.playing.value && table.snapshot.value.code === code && table.command("resign");
  const ask = () => confirmFirst(t("room.resign.title"), t("room.resign.text"), t("room.resign"), resign);
  return <Action icon="resign" label={t("room.resign")} onClick={ask} />;
}

function Offers({ table }: { table: OpenTable }) {
  const { settings, event, proposal, prompt, clocks } = table.snapshot.value;
  const played = isPlayed(table.snapshot.value);
  const offer = (kind: "takeback" | "draw" | "time", possible: boolean) => (
    <Action
      icon={kind}
      label={t(`room.propose.${kind}`)}
      disabled={!!proposal || !possible}
      onClick={() => table.command("propose", { kind })}
    />
  );
  const { passWarning } = extrasOf(settings);
  const pass = () =>
    confirmFirst(t("room.pass.title"), passWarning?.() ?? "", t("room.pass"), () => table.act("move", { at: PASS }));
  return (
    <>
      {!event && !settings.noTakebacks && offer("takeback", played)}
      {offer("draw", played)}
      {!event && clocks && offer("time", true)}
      {(passWarning || prompt?.pass) && (
        <Action icon="pass" label={t("room.pass")} disabled={!table.myTurn.value || !prompt?.pass} onClick={pass} />
      )}
    </>
  );
}

function BetweenGames({ table }: { table: OpenTable }) {
  const { status, settings, owner, event, seats, code, moves } = table.snapshot.value;
  const owns = owner === myNick.value;
  const free = seats.some((seat) => !seat || seat.vacant);
  const alone = free && table.mySeat.value >= 0;
  /** Its players choose who sits here, and when to play. */
  const casual = !event && !table.byDays;
  const mayInvite = free && casual && (owns || !settings.private);
  return (
    <>
      {alone && mayInvite ? (
        <button type="button" class="primary main-button" onClick={() => showLink(table)}>
          {t("room.link.title")}
        </button>
      ) : (
        casual && <MainButton table={table} free={free} />
      )}
      {owns && status !== "playing" && (
        <Action icon="settings" label={t("room.settings")} onClick={() => editSettings(table)} />
      )}
      {mayInvite && !alone && <Action icon="link" label={t("room.link")} onClick={() => showLink(table)} />}
      {status === "over" && code && moves.length > 0 && (
        <Action
          icon="review"
          label={t("room.game.review")}
          onClick={() => open(`/games/${code}${table.mySeat.value >= 0 ? "#review" : ""}`)}
        />
      )}
      {casual && table.mySeat.value >= 0 && (
        <Action icon="stand" label={t("room.stand")} onClick={() => table.command("stand")} />
      )}
      <Slot name="table-actions" table={table} />
    </>
  );
}

function MainButton({ table, free }: { table: OpenTable; free: boolean }) {
  const { seats, step, settings } = table.snapshot.value;
  const mine = seats[table.mySeat.value];
  if (!mine && !free) return null;
  if (!mine && settings.rated && isGuest.value) {
    return (
      <a
        class="button primary main-button"
        href={`/login?next=${encodeURIComponent(location.pathname + location.search)}`}
      >
        {t("room.log-in")}
      </a>
    );
  }
  const label = !mine ? "room.sit" : isRematch(table.snapshot.value) ? "room.rematch" : "room.start";
  return (
    <button
      type="button"
      class="primary main-button"
      disabled={!!mine && (mine.ready || free)}
      onClick={() => (mine ? table.command("start", { step }) : table.command("sit"))}
    >
      {t(label)}
    </button>
  );
}

function editSettings(table: OpenTable): void {
  const run = (settings: Settings) => send({ op: "settings", table: table.number, ...settings });
  const form = { initial: table.snapshot.value.settings, practice: againstComputer(table.snapshot.value), run };
  showDialog(<SettingsDialog title={t("room.settings.title")} label={t("common.save")} {...form} />);
}
