import { useEffect, useState } from "preact/hooks";
import type { Puzzle } from "./api";

const MOVE_EVERY_MS = 550;

/** Says how many moves of a puzzle's line are on the board. New ones are played out one by one, until somebody steps through them. */
export function usePlayback({ step, state, line = [] }: Puzzle): [at: number, goTo: (at: number) => void] {
  const [stored, setShown] = useState({ step, line, at: line.length, playing: false });
  let shown = stored;
  if (stored.step !== step) {
    let kept = 0;
    while (kept < stored.at && stored.line[kept] === line[kept]) kept++;
    // The solver's own move is not waited for.
    shown = { step, line, at: Math.min(kept + (state === "given-up" ? 0 : 1), line.length), playing: true };
    setShown(shown);
  }
  useEffect(() => {
    if (!shown.playing || shown.at === line.length) return undefined;
    const timer = setTimeout(() => setShown({ ...shown, at: shown.at + 1 }), MOVE_EVERY_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return [shown.at, (at) => setShown({ ...shown, at, playing: false })];
}
