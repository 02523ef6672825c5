import { t } from "../lib/i18n";

/** How a game ended, with the score of one that was counted. */
export const describeEnd = (end: string, score?: readonly number[]): string =>
  score ? `${t(`end.${end}`)} ${score.join("–")}` : t(`end.${end}`);
