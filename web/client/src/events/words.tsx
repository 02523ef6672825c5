import { t } from "../lib/i18n";
import { formatMoment } from "../lib/moment";
import { serverNow } from "../room/state/self";
import { useRedraw } from "../room/ui/hooks";
import { formatClock } from "../room/words";

/** Writes points as players do: 3½. */
export function formatPoints(points = 0): string {
  const fraction = ["", "¼", "½", "¾"][Math.round(points * 4) % 4] ?? "";
  return points < 1 && fraction ? fraction : Math.floor(points) + fraction;
}

/** The score alone, without the word for a forfeit. */
export const formatOutcome = (outcome: string): string =>
  outcome.includes("/") && outcome !== "1/2"
    ? outcome.replace("/", " : ").replaceAll("-", "−")
    : t(`events.outcome.${outcome}`);

const HOUR = 3_600_000;

interface CountdownProps {
  until: number;
  message: string;
  /** The message that has the moment itself, while it is over an hour off. */
  far?: string;
  after?: string;
}

/** A message with the time left until a moment, and another once it has come. */
export function Countdown({ until, message, far, after = "" }: CountdownProps) {
  const left = until - serverNow();
  useRedraw(left > 0 ? (left % 1000) + 20 : undefined);
  if (left > HOUR && far) return <time>{t(far, { time: formatMoment(until) })}</time>;
  return <span role="timer">{left > 0 ? t(message, { time: formatClock(left + 999) }) : after}</span>;
}
