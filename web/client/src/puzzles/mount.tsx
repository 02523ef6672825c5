// Puzzles for somebody who waits in the playing room. They open over the room, since leaving it would end the wait.
import { useLayoutEffect } from "preact/hooks";
import { t } from "../lib/i18n";
import { catalogue, isOffered } from "../room/config";
import { fill } from "../room/slots";
import { counts } from "../room/state/lobby";
import { myNick, self } from "../room/state/self";
import { closeDialog, Dialog, showDialog } from "../room/ui/dialog";
import { useLongWait } from "../room/ui/long-wait";
import { Stream } from "./stream";

const offered = (catalogue.puzzles ?? []).filter(isOffered);

let solving = false;

function Shown() {
  useLayoutEffect(() => {
    solving = true;
    return () => {
      solving = false;
    };
  }, []);
  return null;
}

/** The puzzles close with their offer, which goes when somebody comes. The site keeps the one begun. */
function Offer({ awaited = "" }: { awaited?: string }) {
  useLayoutEffect(
    () => () => {
      if (solving) closeDialog();
    },
    [],
  );
  if (offered.length === 0) return null;
  function open() {
    showDialog(
      <Dialog title={t("puzzles.waiting")}>
        <Shown />
        <Stream filter={{ game: offered.includes(awaited) ? awaited : "", theme: "" }} target="_blank" />
      </Dialog>,
    );
  }
  return (
    <button type="button" disabled={!myNick.value} onClick={open}>
      {t("puzzles.offer")}
    </button>
  );
}

fill("lobby-actions", () => (counts.value.online === 1 ? <Offer /> : null));
fill("seeking", () => <Offer awaited={self.value.seeking?.game} />);
fill("table-waiting", ({ table }) => (useLongWait() ? <Offer awaited={table.snapshot.value.settings.game} /> : null));
