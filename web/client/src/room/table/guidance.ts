// The sentences that say who decides what. The referee's prompt is all they know of the rules.
import { describeEnd } from "../../board/ending";
import { opposite } from "../../board/points";
import { extrasOf } from "../../games/games";
import { t } from "../../lib/i18n";
import { PASS, type Snapshot } from "../../wire.gen";
import { myNick } from "../state/self";
import { isPlayed, isRematch, nextColour, sideOf } from "../state/snapshot";
import { describeSettings, sideName } from "../words";
import { describeMarking } from "./marking";

export function guidance(snapshot: Snapshot): string {
  const { status, paused, proposal, declined } = snapshot;
  if (status === "waiting") return beforeGame(snapshot);
  if (status === "over") return afterGame(snapshot);
  if (paused === "arbiter") return t("room.guide.paused.arbiter");
  if (proposal && isSeated(snapshot) && proposal.by !== myNick.value) {
    return t(`room.proposal.${proposal.kind}`, { nick: proposal.by });
  }
  const sentences = [decision(snapshot)];
  if (snapshot.allAlive) sentences.push(t("room.guide.all-alive"));
  if (paused) sentences.unshift(t("room.guide.paused.outage"));
  if (proposal?.by === myNick.value) sentences.push(t(`room.proposal.${proposal.kind}.sent`));
  if (declined?.by === myNick.value) sentences.unshift(t(`room.proposal.${declined.kind}.declined`));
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

/** Whoever sits down after a game is told only of the next; its players hear of both. */
function afterGame(snapshot: Snapshot): string {
  const { seats, event, newTerms, settings } = snapshot;
  const seat = seats.findIndex((each) => each?.nick === myNick.value);
  if (seat < 0 || event) return outcome(snapshot);
  if (sideOf(snapshot, seat) < 0) return beforeGame(snapshot);
  const [mine, other] = [seats[seat], seats[1 - seat]];
  const sentences = [outcome(snapshot)];
  if (snapshot.pointsHeld) sentences.push(t("room.guide.points-held"));
  if (newTerms) sentences.push(t("room.guide.new-terms", { terms: describeSettings(settings) }));
  if (other && other.kind !== "computer") {
    if (!isRematch(snapshot)) sentences.push(beforeGame(snapshot));
    else if (other.ready) sentences.push(t("room.guide.rematch", { nick: other.nick }));
    else if (mine?.ready) sentences.push(t("room.guide.rematch.sent"));
  }
  return sentences.join(" ");
}

const stated = (text: string) => t("common.sentence", { text });

function outcome(snapshot: Snapshot): string {
  const { result, end = "", foul, black, white, settings, score, event, newTerms } = snapshot;
  if (end === "abort") return t("room.guide.aborted");
  let cause = foul ? t(`room.foul.${foul.kind}`, { point: foul.at }) : stated(describeEnd(end, score));
  if (settings.rated && !newTerms && !event && !isPlayed(snapshot)) cause += ` ${t("room.guide.no-stone")}`;
  if (result !== "black" && result !== "white") return `${stated(t(`result.${result || "none"}`))} ${cause}`;
  const winner = result === "black" ? black : white;
  if (!winner) return `${stated(t(`result.${result}`))} ${cause}`;
  return `${t(winner === myNick.value ? "room.guide.won" : "room.guide.winner", { nick: winner })} ${cause}`;
}

function decision(snapshot: Snapshot): string {
  const { turn = "", prompt, moves, seats } = snapshot;
  if (seats.some((seat) => seat?.vacant && (!turn || seat.nick === turn))) return t("room.guide.vacant");
  if (!turn) return t("room.guide.hall");
  if (snapshot.marking) return describeMarking(snapshot, snapshot.marking);
  const mine = turn === myNick.value;
  const say = (what: string, values = {}) =>
    t(`room.guide.${what}.${mine ? "mine" : "theirs"}`, { nick: turn, ...values });

  const own = extrasOf(snapshot.settings).guide?.(snapshot, say);
  if (own) return own;
  const op = prompt?.op ?? "move";
  const sentence = say(op, { side: sideName(nextColour(snapshot), snapshot) });
  if (op === "move" && snapshot.resumed) return `${t("room.guide.resumed")} ${sentence}`;
  if (op !== "move" || moves.at(-1) !== PASS) return sentence;
  const forced = extrasOf(snapshot.settings).forcedPasses;
  return `${t(forced ? `board.forced-pass.${opposite(nextColour(snapshot))}` : "room.guide.passed")} ${sentence}`;
}
