// Shows which stones are dead, and whose each point is.
import { t } from "../lib/i18n";
import { changesOf } from "./history";
import type { Mark } from "./pieces";
import type { Stone } from "./points";

export const fadeDead = (stones: readonly Stone[], dead: readonly string[] = []): Stone[] =>
  stones.map((stone) => (dead.includes(stone.at) ? { ...stone, label: undefined, faint: "dead" } : stone));

export const territoryMarks = (territory?: string): Mark[] =>
  changesOf(territory).flatMap(({ at, colour }) => (colour ? { at, kind: `${colour}-territory` as const } : []));

export const describeCount = ([black = 0, white = 0]: readonly number[]): string => t("board.count", { black, white });
