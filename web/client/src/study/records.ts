// What both analysis boards say of a record, and how they save one.
import { hasMessage, t } from "../lib/i18n";

export type Named = Partial<Record<"black" | "white" | "title" | "event" | "date" | "result", string>>;

/** The players, title, event, date and result in one line. */
export function describeGame({ black = "", white = "", title, event, date, result }: Named): string {
  const outcome = hasMessage(`result.${result}`) && t(`result.${result}`);
  const players = (black || white) && `${black || "?"} – ${white || "?"}`;
  return [players, title, event, date, outcome].filter(Boolean).join(" · ");
}

/** A list of what is left out. A property that only its file names is given as spelled there. */
export const describeLosses = (losses: readonly string[]): string =>
  losses
    .map((loss) => (hasMessage(`study.lost.${loss}`) ? t(`study.lost.${loss}`) : loss))
    .join(t("study.lost-separator"));

/** Saves the server's answer as a file, and gives what that leaves out. */
export async function saveAnswer(response: Response): Promise<string[]> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition")?.match(/filename="?([\w.-]+)/)?.[1] ?? "analysis";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return (response.headers.get("Herna-Lost") ?? "").split(",").filter(Boolean);
}
