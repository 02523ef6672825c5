// A press goes to the control that the person saw, never to one that has just taken its place.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

/** As long as a double click may take, and as a finger needs to stop. */
const SETTLING_MS = 500;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Drops the rest of a double click that has come to lie on another control, anywhere on the page. */
export function ignoreStrayClicks(): void {
  let first: { control?: Element | null; label?: string | null } = {};
  function onClick(event: MouseEvent) {
    const control = (event.target as Element).closest("button, a, .board-cells");
    const label = control?.matches("button") ? control.textContent : undefined;
    if (event.detail < 2) first = { control, label };
    else if (control && (control !== first.control || label !== first.label)) swallow(event);
  }
  addEventListener("click", onClick, { capture: true });
}

interface RowProps {
  class: string;
  /** Names what the buttons mean. For a moment after it changes, they cannot be pressed. */
  meaning: string;
  children: ComponentChildren;
}

/** Buttons that others can change under a finger. */
export function ChangingRow({ meaning, ...props }: RowProps) {
  const [settledOn, settleOn] = useState<string>();
  useEffect(() => {
    settleOn(undefined);
    const timer = setTimeout(() => settleOn(meaning), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [meaning]);
  const settling = settledOn !== meaning;
  return <div {...props} aria-disabled={settling || undefined} onClickCapture={settling ? swallow : undefined} />;
}
