import { language } from "../lib/i18n";
import type { Lead, Loss, Review } from "./api";

const GREATEST = 5;
/** Below this, an estimate is within the engine's own error. */
const LEAST = 2;

const signed = new Intl.NumberFormat(language, { signDisplay: "exceptZero", maximumFractionDigits: 1 });

export const describeLead = ({ by, exact }: Lead): string => (exact ? "" : "≈") + signed.format(by).replace("-", "−");

/** The moves that cost the most, in the order of play. */
export const greatestLosses = ({ losses = [] }: Review): Loss[] =>
  losses
    .filter(({ by }) => by >= LEAST)
    .sort((a, b) => b.by - a.by)
    .slice(0, GREATEST)
    .sort((a, b) => a.move - b.move);
