import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { KeptHeading } from "../kept/heading";
import { Notices } from "./notices";
import { messages } from "./state";

interface PageProps {
  step: number;
  busy: boolean;
  board: ComponentChildren;
  warnings: readonly (string | false | undefined)[];
  children?: ComponentChildren;
}

/** The frame of both analysis boards. */
export function Page({ step, busy, board, warnings, children }: PageProps) {
  const warned = useMemo(() => warnings.flatMap((warning) => warning || []), [warnings.join()]);
  return (
    <div class="study study-pinned" data-step={step} aria-busy={busy}>
      <div class="study-board">{board}</div>
      <div class="study-side">
        <KeptHeading />
        <Notices texts={messages.value} />
        <Notices texts={warned} />
        {children}
      </div>
    </div>
  );
}
