import { useEffect, useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { MAX_CHAT_LENGTH, type PlayerRow } from "../../wire.gen";
import { send } from "../net/connection";
import { callSite } from "../net/site";
import { playerList, startWhisper } from "../state/lobby";
import { isGuest, myNick } from "../state/self";
import { showTable, tables } from "../state/tables";
import { attempt, toast } from "../state/toasts";
import { closeDialog, Dialog, showDialog } from "../ui/dialog";
import { Select } from "../ui/fields";
import { Person } from "../ui/person";
import { showBotDialog } from "./bots";
import { showChallengeDialog } from "./challenge-dialog";

export function showPlayerMenu(player: PlayerRow): void {
  const listed = playerList.rows.value.find(({ nick }) => nick === player.nick);
  showDialog(<PlayerMenu key={player.nick} player={{ ...listed, ...player }} />);
}

function Item({ label, run }: { label: string; run(): unknown }) {
  return (
    <button
      type="button"
      class="quiet"
      onClick={() => {
        closeDialog();
        run();
      }}
    >
      {label}
    </button>
  );
}

function PlayerMenu({ player }: { player: PlayerRow }) {
  const { nick, table } = player;
  const other = nick !== myNick.value && player.kind !== "computer";
  const member = player.kind !== "guest";

  async function invite(number: number) {
    const sent = await attempt(() => send({ op: "invite", table: number, nick }));
    if (sent) toast({ text: t("room.menu.invited", { nick }) });
  }

  return (
    <Dialog title={<Person player={player} />}>
      <div class="menu">
        {member && (
          <a class="button quiet" href={`/players/${encodeURIComponent(nick)}`} target="_blank" rel="noopener">
            {t("room.menu.profile")}
          </a>
        )}
        {other && !player.kind && !isGuest.value && (
          <Item label={t("room.challenge")} run={() => showChallengeDialog(nick)} />
        )}
        {player.kind === "bot" && <Item label={t("room.challenge")} run={() => showBotDialog(nick)} />}
        {other && <Item label={t("room.menu.whisper")} run={() => startWhisper(nick)} />}
        {other &&
          tables.value
            .filter(({ snapshot, byDays }) => !byDays && !snapshot.value.people?.includes(nick))
            .map(({ number }) => (
              <Item key={number} label={t("room.menu.invite", { table: number })} run={() => invite(number)} />
            ))}
        {!!table && <Item label={t("room.menu.go", { table })} run={() => showTable(table)} />}
        {other && <Item label={t("room.menu.report")} run={() => showDialog(<ReportDialog nick={nick} />)} />}
        {other && member && !isGuest.value && <Relations nick={nick} />}
      </div>
    </Dialog>
  );
}

interface Relation {
  contact: boolean;
  blocked: boolean;
  mark?: string;
}

const callRelations = (method: string, kind: string, nick: string, body?: object) =>
  callSite<Relation>(method, `${kind}/${encodeURIComponent(nick)}`, body);

function Relations({ nick }: { nick: string }) {
  const [relation, setRelation] = useState<Relation>();
  useEffect(() => {
    // A guest known only by nickname has no relations, and the buttons stay disabled.
    callRelations("GET", "relations", nick).then(setRelation, () => {});
  }, [nick]);
  const set = (kind: string, on: boolean, body?: object) =>
    attempt(async () => setRelation(await callRelations(on ? "PUT" : "DELETE", kind, nick, on ? body : undefined)));

  return (
    <fieldset class="menu" disabled={!relation}>
      <button type="button" class="quiet" onClick={() => set("contacts", !relation?.contact)}>
        {t(relation?.contact ? "room.menu.uncontact" : "room.menu.contact")}
      </button>
      <button type="button" class="quiet" onClick={() => set("blocks", !relation?.blocked)}>
        {t(relation?.blocked ? "room.menu.unblock" : "room.menu.block")}
      </button>
      <a class="button quiet" href={`/mail/new?to=${encodeURIComponent(nick)}`} target="_blank" rel="noopener">
        {t("room.menu.mail")}
      </a>
      <Select
        label={t("room.menu.mark")}
        name="mark"
        value={relation?.mark || "none"}
        options={["none", "rudeness", "fraud", "engine"].map((reason) => [reason, t(`room.menu.mark.${reason}`)])}
        onChange={(reason) => set("marks", reason !== "none", { reason })}
      />
    </fieldset>
  );
}

function ReportDialog({ nick }: { nick: string }) {
  const [text, setText] = useState("");
  async function run() {
    await send({ op: "report", nick, text });
    toast({ text: t("room.report.sent") });
  }
  return (
    <Dialog title={t("room.report.title", { nick })} submit={{ label: t("room.report.send"), run }}>
      <label class="field">
        {t("room.report.reason")}
        <input
          name="reason"
          required
          maxLength={MAX_CHAT_LENGTH}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <span class="hint">{t("room.report.hint")}</span>
      </label>
    </Dialog>
  );
}
