import { t } from "../../lib/i18n";
import { describeGame, describeLosses } from "../records";
import { study } from "./state";
import type { About } from "./tree";

export const describeDropped = ({ dropped }: About): string[] =>
  dropped?.length ? [t("analysis.dropped", { list: describeLosses(dropped) })] : [];

export function AboutGame() {
  const { about } = study.value;
  const lines = [describeGame(about), ...describeDropped(about)].filter(Boolean);
  return lines.length > 0 ? <p class="hint study-about">{lines.join("\n")}</p> : null;
}
