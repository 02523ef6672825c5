// The computer's part of the playing room.
import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { arrival, catalogue } from "../room/config";
import { send } from "../room/net/connection";
import { fill } from "../room/slots";
import { counts } from "../room/state/lobby";
import { myNick, self } from "../room/state/self";
import { againstComputer } from "../room/state/snapshot";
import type { OpenTable } from "../room/state/table";
import { findTable, leaveTable } from "../room/state/tables";
import { attempt, explain, toast } from "../room/state/toasts";
import { showDialog } from "../room/ui/dialog";
import { Action } from "../room/ui/icon";
import { useLongWait } from "../room/ui/long-wait";
import { specOf } from "../room/ui/spec-fields";
import { suggestion } from "./api";
import { ChallengeDialog, type ChallengeProps, challenge, USUAL } from "./challenge";

/** Somebody who came for a first game is asked no questions. */
const firstGame = arrival.get("quick") === "first";

function PlayButton(props: ChallengeProps) {
  const { awaited } = props;
  const play = () =>
    firstGame && awaited
      ? attempt(() => challenge({ ...USUAL, ...specOf(awaited) }, props))
      : showDialog(<ChallengeDialog {...props} />);
  return (
    <button type="button" disabled={!myNick.value} onClick={play}>
      {t("computer.play")}
    </button>
  );
}

/** Offers the computer to somebody who has waited a while for a person. */
function Offer(props: ChallengeProps) {
  const due = useLongWait();
  if (props.awaited && !catalogue.computer.includes(props.awaited.game)) return null;
  return due || (firstGame && counts.value.online === 1) ? <PlayButton {...props} /> : null;
}

function Hint({ table }: { table: OpenTable }) {
  const [asking, setAsking] = useState(false);
  const [said, setSaid] = useState("");
  if (!table.playing.value || !againstComputer(table.snapshot.value) || table.snapshot.value.marking) return null;

  async function ask() {
    setAsking(true);
    setSaid("");
    try {
      const hint = await send<{ step: number; action: string; at?: string }>(
        { op: "hint", table: table.number },
        () => {},
      );
      if (hint.step !== table.snapshot.value.step) return;
      table.marks.value = hint.at ? [{ at: hint.at, kind: "hint" }] : [];
      if (hint.at) setSaid(suggestion(hint.action, table.snapshot.value.layout));
      else toast({ text: suggestion(hint.action) });
    } catch (error) {
      table.tell(explain(error));
    } finally {
      setAsking(false);
    }
  }
  return (
    <>
      <Action icon="hint" label={t("computer.hint")} disabled={asking || !table.myTurn.value} onClick={ask} />
      <span class="visually-hidden" role="status">
        {said}
      </span>
    </>
  );
}

/** Leaves a table unless somebody has come to it while the dialog was open. */
async function leaveIfAlone(table: OpenTable): Promise<void> {
  if (findTable(table.number) && table.snapshot.value.present === 1) await leaveTable(table);
}

fill("lobby-actions", () => <PlayButton />);
fill("seeking", () => <Offer awaited={self.value.seeking} />);
fill("table-waiting", ({ table }) => (
  <Offer awaited={table.snapshot.value.settings} stopWaiting={() => leaveIfAlone(table)} />
));
fill("table-actions", Hint);

if (arrival.has("computer")) {
  let asked = false;
  myNick.subscribe((nick) => {
    if (nick && !asked) showDialog(<ChallengeDialog />);
    asked ||= !!nick;
  });
}
