import { language, t } from "../../lib/i18n";
import { config } from "../config";
import { serverNow } from "../state/self";
import type { OpenTable } from "../state/table";
import { useRedraw } from "../ui/hooks";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const amount = (count: number, unit: string) =>
  Math.floor(count).toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" });

/** Rounds down, so that nobody counts on time that they do not have. */
function formatLeft(left: number): string {
  if (left >= DAY) return `${amount(left / DAY, "day")} ${amount((left % DAY) / HOUR, "hour")}`;
  if (left >= HOUR) return `${amount(left / HOUR, "hour")} ${amount((left % HOUR) / MINUTE, "minute")}`;
  return amount(left / MINUTE, "minute");
}

/** In the hall's zone, as on the site's pages. */
export const formatMoment = new Intl.DateTimeFormat(language, {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
  timeZone: config.zone,
  timeZoneName: "short",
}).format;

/** Stands in for a clock in a game by days. Whoever waits is shown the days of their next turn. */
export function Deadline({ table, seat }: { table: OpenTable; seat: number }) {
  const { deadline, settings, status } = table.snapshot.value;
  const { days = 0 } = settings;
  const due = table.clockRuns(seat) ? deadline : undefined;
  const left = due ? Math.max(0, due - serverNow()) : days * DAY;
  useRedraw(due ? (left % MINUTE || MINUTE) + 1 : undefined);
  if (status !== "playing") return null;
  const low = left < Math.min(DAY, (days * DAY) / 4);
  return (
    <span
      class={`clock clock-days${due ? " clock-running" : ""}${low ? " clock-low" : ""}`}
      role="timer"
      title={due ? t("correspondence.deadline", { time: formatMoment(due) }) : undefined}
    >
      {due ? formatLeft(left) : amount(days, "day")}
    </span>
  );
}
