const format = new Intl.DateTimeFormat(document.documentElement.lang || "en", {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
  timeZoneName: "short",
});

/** Writes a date and time by the reader's own clock, and names its zone. */
export const formatMoment = (moment: number): string => format.format(moment);
