import { useEffect, useState } from "preact/hooks";
import type { SlotProps } from "../study/slot";

const STONE_EVERY_MS = 450;

interface Showing {
  from: number;
  line: readonly string[];
  changes?: string;
  stones: number;
}

/** On a phone, the buttons that change the board can be a screen below it. */
export function revealBoard(): void {
  document.querySelector(".study-board")?.scrollIntoView({ block: "nearest" });
}

/** Gives a function that goes to a position and plays a line out from it, a stone at a time. */
export function usePlayOut({ shown, goTo, showLine }: SlotProps) {
  const [showing, setShowing] = useState<Showing | null>(null);
  useEffect(() => {
    if (!showing) return;
    if (showing.from !== shown) return setShowing(null);
    showLine(showing.line.slice(0, showing.stones), showing.changes);
    if (showing.stones >= showing.line.length) return;
    const timer = setTimeout(() => setShowing({ ...showing, stones: showing.stones + 1 }), STONE_EVERY_MS);
    return () => clearTimeout(timer);
  }, [showing, shown]);
  return (from: number, line: readonly string[], changes?: string) => {
    if (from !== shown) goTo(from);
    revealBoard();
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    setShowing({ from, line, changes, stones: still ? line.length : 1 });
  };
}
