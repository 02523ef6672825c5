import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** Redraws the component after a delay, if there is one. */
export function useRedraw(delay: number | undefined): void {
  const [, redraw] = useState(0);
  useEffect(() => {
    if (delay === undefined) return undefined;
    const timer = setTimeout(() => redraw((count) => count + 1), delay);
    return () => clearTimeout(timer);
  });
}

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const measure = () => setSize({ width: target.clientWidth, height: target.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}
