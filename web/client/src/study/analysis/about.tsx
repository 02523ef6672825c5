import { hasMessage, t } from "../../lib/i18n";
import { study } from "./state";
import type { About } from "./tree";

/** The players, title, event, date and result in one line. */
export function describeGame({ black = "", white = "", title, event, date, result }: About): string {
  const outcome = hasMessage(`result.${result}`) && t(`result.${result}`);
  const players = (black || white) && `${black || "?"} – ${white || "?"}`;
  return [players, title, event, date, outcome].filter(Boolean).join(" · ");
}

/** A list of what is left out. A property that only its file names is given as spelled there. */
export const describeLosses = (losses: readonly string[]): string =>
  losses
    .map((loss) => (hasMessage(`study.lost.${loss}`) ? t(`study.lost.${loss}`) : loss))
    .join(t("study.lost-separator"));

export const describeDropped = ({ dropped }: About): string[] =>
  dropped?.length ? [t("analysis.dropped", { list: describeLosses(dropped) })] : [];

export function AboutGame() {
  const { about } = study.value;
  const lines = [describeGame(about), ...describeDropped(about)].filter(Boolean);
  return lines.length > 0 ? <p class="hint study-about">{lines.join("\n")}</p> : null;
}
