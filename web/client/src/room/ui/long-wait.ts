import { useEffect, useState } from "preact/hooks";

const LONG_MS = 10_000;

/** Turns true once a component has been shown for long enough to offer something else than waiting. */
export function useLongWait(): boolean {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), LONG_MS);
    return () => clearTimeout(timer);
  }, []);
  return due;
}
