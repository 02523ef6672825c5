// What a game by days adds to the playing room.
import { t } from "../lib/i18n";
import { showChallengeDialog } from "../room/lobby/challenge-dialog";
import { fill } from "../room/slots";
import { isGuest, self } from "../room/state/self";
import type { OpenTable } from "../room/state/table";
import { anyGame } from "../room/state/tables";
import { formatMoment } from "../room/table/deadline";
import { ConditionsButton } from "./conditions";
import { NextButton } from "./next";
import { NotesButton } from "./notes";
import { followAddress, gameOnView, logInAddress } from "./visit";

function Actions({ table }: { table: OpenTable }) {
  const { code = "", seats, status, event } = table.snapshot.value;
  if (table.playing.value) return <ConditionsButton table={table} />;
  // A link in a mail often opens in a browser where its reader is not logged in.
  if (isGuest.value && status === "playing") {
    return (
      <a class="button main-button" href={logInAddress(code)}>
        {t("correspondence.log-in")}
      </a>
    );
  }
  const opponent = seats[1 - table.mySeat.value];
  if (!opponent || opponent.kind || event) return null;
  return (
    <button type="button" class="primary main-button" onClick={() => showChallengeDialog(opponent.nick, false)}>
      {t("room.challenge")}
    </button>
  );
}

function Info({ table }: { table: OpenTable }) {
  const { deadline, seats } = table.snapshot.value;
  if (!deadline) return null;
  return (
    <>
      <p class="small">{t("correspondence.deadline", { time: formatMoment(deadline) })}</p>
      {seats.map(
        (seat) =>
          seat?.leaveUntil && (
            <p key={seat.nick} class="small">
              {t("correspondence.on-leave-until", { nick: seat.nick, time: formatMoment(seat.leaveUntil) })}
            </p>
          ),
      )}
      {table.playing.value && (
        <p class="small">
          <a href="/my/leave">{t("correspondence.leave.link")}</a>
        </p>
      )}
    </>
  );
}

fill("table-actions", ({ table }) => (table.byDays ? <Actions table={table} /> : null));
fill("table-head", ({ table }) => (table.byDays && table.mySeat.value >= 0 ? <NotesButton table={table} /> : null));
fill("table-info", Info);
fill("bar", () => {
  const table = gameOnView.value;
  // The tab of a live game needs the room in the bar, and its clock the attention.
  return table && self.value.kind === "member" && !anyGame.value ? (
    <NextButton key={table.number} table={table} />
  ) : null;
});

followAddress();
