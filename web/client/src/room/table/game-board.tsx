import { Board, type Line, type Mark } from "../../board/board";
import { fadeDead, territoryMarks } from "../../board/count";
import { boardAfter, capturedBy } from "../../board/history";
import { extrasOf } from "../../games/games";
import { t } from "../../lib/i18n";
import { PASS } from "../../wire.gen";
import { look, self } from "../state/self";
import { isOpen, nextColour } from "../state/snapshot";
import type { OpenTable } from "../state/table";

const marked = (points: readonly string[] = [], kind: Mark["kind"]): Mark[] => points.map((at) => ({ at, kind }));

export function GameBoard({ table }: { table: OpenTable }) {
  const snapshot = table.snapshot.value;
  const { size, start, forbidden, line, foul, status, marking, dead } = snapshot;
  const prompt = table.prompt.value;
  const extras = extrasOf(snapshot.settings);
  const live = table.browsing.value === undefined;
  const moves = table.moves.value.slice(0, table.browsing.value);
  const last = moves.at(extras.forcedPasses && moves.at(-1)?.at === PASS ? -2 : -1);
  const next = nextColour(snapshot);
  const op = prompt?.op ?? "move";
  const inOpening = status === "playing" && !marking && (!snapshot.black || op !== "move");

  const stones = fadeDead(boardAfter(start, moves, table.numbered.value || inOpening), live ? dead : []);
  const marks = [...marked(last?.colour && [last.at], "last"), ...marked(capturedBy(last), "captured")];
  const isEmpty = (point: string) => !stones.some(({ at }) => at === point);
  const lines: Line[] = [];
  if (live) {
    const overlay = extras.overlay?.(snapshot);
    stones.push(...(overlay?.stones ?? []));
    marks.push(...marked(forbidden, "forbidden"), ...(overlay?.marks ?? []), ...table.marks.value);
    marks.push(...territoryMarks(snapshot.territory));
    for (const [at, why] of Object.entries(prompt?.why ?? {}))
      if (why.endsWith("ko")) marks.push({ at, kind: "barred" });
    if (line?.length) lines.push({ points: line, kind: "win" });
    for (const points of foul?.lines ?? []) lines.push({ points, kind: "foul" });
  }
  const pending = table.pending.value?.at;
  if (live && typeof pending === "string" && pending !== PASS && isEmpty(pending)) {
    stones.push({ at: pending, colour: next, faint: "pending" });
  }

  const placing = status === "playing" && live && (!!marking || (op !== "choose" && op !== "declare"));
  const mayPlay =
    placing && (marking ? table.playing : table.myTurn).value && !table.pending.value && snapshot.paused !== "arbiter";

  if (mayPlay && extras.showsMoves) marks.unshift(...marked(prompt?.only, "open"));

  const act = (at: string) => (marking ? table.act("mark", { at, dead: !dead?.includes(at) }) : table.act(op, { at }));

  function onRefuse(at: string) {
    if (mayPlay && marking) table.tell(t("board.refused.no-stone"));
    else if (mayPlay && prompt?.why?.[at]) table.tell(t(`board.refused.${prompt.why[at]}`));
    else if (mayPlay && (isEmpty(at) || op === "pick")) {
      const reason = isOpen(snapshot, at, isEmpty(at)) ? "forbidden" : extras.whyClosed?.(snapshot, at);
      table.tell(t(`room.error.${reason ?? "illegal-move"}`));
    }
    // A click on a past position leads back to the game.
    if (status === "playing") table.browsing.value = undefined;
  }

  return (
    <Board
      size={size}
      layout={snapshot.layout}
      look={look.value}
      stones={stones}
      marks={marks}
      lines={lines}
      zone={placing ? prompt?.zone : undefined}
      next={marking ? undefined : next}
      confirm={marking ? "never" : self.value.prefs.confirm || "touch"}
      onPlay={mayPlay ? act : undefined}
      canPlay={(at) => (marking ? !isEmpty(at) : isOpen(snapshot, at, isEmpty(at)) && !forbidden?.includes(at))}
      onRefuse={onRefuse}
      onPreview={(at) => (table.preview.value = at)}
    />
  );
}
