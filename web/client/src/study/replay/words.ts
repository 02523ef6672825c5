import { opposite, shownName } from "../../board/points";
import { language, t } from "../../lib/i18n";
import { type Game, numberOf, type Step } from "./data";

/** A step in a few words, as the list shows it. */
export function describeStep({ layout }: Game, { kind, value }: Step): string {
  switch (kind) {
    case "place":
      return shownName(value, layout);
    case "pass":
      return t("study.pass");
    case "deal":
      return t("replay.deal", { moves: value.replace(/\d+/g, "$& ").trim() });
    case "swap":
    case "keep":
    case "choose":
    case "silence":
      return t(`replay.${kind}.${value}`);
    default:
      return t(`replay.${kind}`, { point: shownName(value, layout), count: value });
  }
}

/** A step with whoever took it. The hall goes unnamed. */
export const describeDeed = (game: Game, step: Step): string =>
  step.player === -1 ? describeStep(game, step) : `${game.nicks[step.player]}: ${describeStep(game, step)}`;

export function describeCurrent(game: Game, step: Step | undefined): string {
  if (!step) return t(game.start ? "board.start" : "replay.start");
  const text = `${describeDeed(game, step)} (${timeTaken(step.spentMs)})`;
  return step.kind === "place" || step.kind === "pass"
    ? `${t("replay.move", { number: numberOf(step) })} · ${text}`
    : text;
}

/** Tells of the pass that a step forced, if it did. */
export const describeForced = (step?: Step): string =>
  step?.forced && step.colour ? t(`board.forced-pass.${opposite(step.colour)}`) : "";

const seconds = new Intl.NumberFormat(language, {
  style: "unit",
  unit: "second",
  unitDisplay: "narrow",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

export const timeTaken = (ms: number): string => (ms < 60_000 ? seconds.format(ms / 1000) : clock(ms));

export const clock = (ms: number): string =>
  new Date(Math.max(ms, 0))
    .toISOString()
    .slice(11, 19)
    .replace(/^(00:)?0?/, "");
