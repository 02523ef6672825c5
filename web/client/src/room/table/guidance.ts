// The sentences that say who decides what. The referee's prompt is all they know of the rules.
import { type Colour, colourOfMove } from "../../board/board";
import { t } from "../../lib/i18n";
import { myNick } from "../state/self";
import type { Snapshot } from "../wire";
import { sideName } from "../words";

export const colourOfSeat = ({ blackSeat = 0 }: Snapshot, seat: number): Colour =>
  seat === blackSeat ? "black" : "white";

export function guidance(snapshot: Snapshot): string {
  const { status, paused, proposal } = snapshot;
  if (status === "waiting") return beforeGame(snapshot);
  if (status === "over") return outcome(snapshot);
  if (paused === "arbiter") return t("room.guide.paused.arbiter");
  if (proposal && isSeated(snapshot) && proposal.by !== myNick.value) {
    return t(`room.proposal.${proposal.kind}`, { nick: proposal.by });
  }
  const sentences = [decision(snapshot)];
  if (paused) sentences.unshift(t("room.guide.paused.outage"));
  if (proposal?.by === myNick.value) sentences.push(t(`room.proposal.${proposal.kind}.sent`));
  return sentences.join(" ");
}

const isSeated = ({ seats }: Snapshot) => seats.some((seat) => seat?.nick === myNick.value && !seat.vacant);

function beforeGame(snapshot: Snapshot): string {
  const mine = snapshot.seats.find((seat) => seat?.nick === myNick.value);
  const other = snapshot.seats.find((seat) => seat && seat !== mine);
  if (!mine) return t(snapshot.seats.every(Boolean) ? "room.guide.about-to-start" : "room.guide.sit");
  if (!other) return t("room.guide.alone");
  if (mine.ready) return t("room.guide.await-start", { nick: other.nick });
  return t(other.ready ? "room.guide.other-ready" : "room.guide.start", { nick: other.nick });
}

const stated = (text: string) => t("common.sentence", { text });

function outcome(snapshot: Snapshot): string {
  const { result, end = "", foul, black, white, settings, moves, event } = snapshot;
  if (end === "abort") return t("room.guide.aborted");
  let cause = foul ? t(`room.foul.${foul.kind}`, { point: foul.at }) : stated(t(`end.${end}`));
  if (settings.rated && !event && moves.length === 0) cause += ` ${t("room.guide.no-stone")}`;
  if (result !== "black" && result !== "white") return `${stated(t(`result.${result || "none"}`))} ${cause}`;
  const winner = result === "black" ? black : white;
  if (!winner) return `${stated(t(`result.${result}`))} ${cause}`;
  return `${t(winner === myNick.value ? "room.guide.won" : "room.guide.winner", { nick: winner })} ${cause}`;
}

function decision(snapshot: Snapshot): string {
  const { turn = "", prompt, moves, offers = [], declared = 0, seats } = snapshot;
  if (!turn || seats.some((seat) => seat?.vacant && seat.nick === turn)) return t("room.guide.vacant");
  const mine = turn === myNick.value;
  const say = (what: string, values = {}) =>
    t(`room.guide.${what}.${mine ? "mine" : "theirs"}`, { nick: turn, ...values });

  switch (prompt?.op) {
    case "choose": {
      const extra = prompt.choices?.find((choice) => choice === "add-two" || choice === "offer");
      const sentence = say(extra ? `choose-${extra}` : "choose");
      return declared ? `${sentence} ${t("room.guide.declared", { count: declared })}` : sentence;
    }
    case "declare":
      return say("declare");
    case "offer":
      return say("offer", { number: offers.length + 1, total: offers.length + (prompt.left ?? 1) });
    case "pick":
      return say("pick");
  }
  const side = sideName(colourOfMove(moves.length));
  const placing = prompt?.zone || (prompt?.left ?? 0) > 1 || !snapshot.black;
  if (placing) return say("stone", { number: moves.length + 1, side, where: where(prompt?.zone, snapshot.size) });
  return moves.at(-1) === "pass" ? `${t("room.guide.passed")} ${say("move", { side })}` : say("move", { side });
}

function where([least = 0, most = Infinity]: number[] = [], size: number): string {
  if (most === 0) return t("room.zone.centre");
  if (most < (size - 1) / 2) return t("room.zone.inside", { side: 2 * most + 1 });
  return least > 0 ? t("room.zone.outside", { side: 2 * least - 1 }) : t("room.zone.anywhere");
}
