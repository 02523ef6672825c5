import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { memory } from "../../room/memory";
import type { Spec } from "../../wire.gen";
import { useExplorer } from "./answer";
import { type Chosen, Filters, inForce } from "./filters";
import { Games, Moves } from "./lists";

interface Props {
  game: string;
  options?: Spec["options"];
  /** The stones and passes that lead to the position, from the game's usual start. */
  moves: readonly string[];
  onPlay?: (at: string) => void;
}

const FIRST_MOVES = 8;
const FIRST_GAMES = 5;
const MORE_GAMES = 20;
const MOST_GAMES = 100;

const wasOpen = memory<boolean>("localStorage", "explorer");

/** What the hall's games and collections have played from a position. It asks nothing while it is closed. */
export function Explorer(props: Props) {
  const [open, setOpen] = useState(() => wasOpen.read() === true);
  const toggle = (now: boolean) => {
    wasOpen.write(now);
    setOpen(now);
  };
  return (
    <details class="card explorer" open={open} onToggle={(event) => toggle(event.currentTarget.open)}>
      <summary>{t("explorer.title")}</summary>
      {open && <Findings key={props.game} {...props} />}
    </details>
  );
}

function Findings({ game, options = {}, moves, onPlay }: Props) {
  const [chosen, setChosen] = useState<Chosen>({});
  const openings = useRef<string[]>([]);
  const filters = inForce(chosen, openings.current);
  const settings = Object.entries(options).map(([name, value]) => [name, `${value}`]);
  const position = `${new URLSearchParams([["game", game], ...settings, ["moves", moves.join(",")], ...filters])}`;

  const [widened, setWidened] = useState({ position, moves: FIRST_MOVES, games: FIRST_GAMES });
  const shown = widened.position === position ? widened : { position, moves: FIRST_MOVES, games: FIRST_GAMES };
  const { answer, problem, current } = useExplorer(`${position}&limit=${shown.games}`);
  if (answer) openings.current = answer.openings;

  // A button that was pressed may be gone in the next position. The keyboard then stays in the panel.
  const panel = useRef<HTMLDivElement>(null);
  const status = useRef<HTMLParagraphElement>(null);
  const focused = panel.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (focused && document.activeElement === document.body) status.current?.focus({ preventScroll: true });
  });

  const none = t(filters.length > 0 ? "explorer.none-filtered" : "explorer.none");
  const found = answer && (answer.total > 0 ? t("explorer.total", { count: answer.total }) : none);
  return (
    <div ref={panel} class="explorer-findings" aria-busy={!current}>
      <Filters chosen={chosen} openings={openings.current} onChange={setChosen} />
      <p ref={status} class={problem && "notice warning"} role="status" tabIndex={-1}>
        {problem ?? found ?? t("explorer.loading")}
        {answer?.indexing && <span class="hint"> {t("explorer.indexing")}</span>}
      </p>
      {/* The last position's moves stay until the next one's come, but cannot be played. */}
      {answer && answer.moves.length > 0 && (
        <Moves answer={answer} most={shown.moves} onPlay={current ? onPlay : undefined} />
      )}
      {answer && answer.moves.length > shown.moves && (
        <button type="button" class="small" onClick={() => setWidened({ ...shown, moves: answer.moves.length })}>
          {t("explorer.more-moves")}
        </button>
      )}
      {answer && answer.games.length > 0 && <Games answer={answer} />}
      {answer && answer.total > shown.games && shown.games < MOST_GAMES && (
        <button
          type="button"
          class="small"
          onClick={() => setWidened({ ...shown, games: Math.min(shown.games + MORE_GAMES, MOST_GAMES) })}
        >
          {t("explorer.more-games")}
        </button>
      )}
    </div>
  );
}
