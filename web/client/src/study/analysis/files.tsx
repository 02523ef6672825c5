import { useEffect, useRef, useState } from "preact/hooks";
import { revealBoard } from "../../computer/play-out";
import { t } from "../../lib/i18n";
import { describeGame } from "../records";
import { Downloads } from "./downloads";
import { begin } from "./history";
import { SIZES } from "./link";
import { ReadingOptions } from "./reading";
import { post } from "./server";
import { messages, study } from "./state";
import { type About, type Flat, grow, lineOf, type Start } from "./tree";

type Recorded = Start & Flat & { about: About };

/** The server's limit, checked here too so that a larger file is refused before it is sent. */
const UPLOAD_BYTES = 8 << 20;
const LISTED_GAMES = 2000;

function show({ about, moves, depths, notes, ...start }: Recorded): void {
  // A file that names no rules is shown under those already chosen, unless they are pente's.
  const { game: chosen } = study.value.start;
  const usual = SIZES.get("renju") === start.size ? "renju" : "freestyle";
  start.game ||= chosen !== "pente" && SIZES.get(chosen) === start.size ? chosen : usual;
  const opened = { start, about, root: grow({ moves, depths, notes }), path: [], at: 0 };
  const length = lineOf(opened).length - 1;
  begin({ ...opened, at: length === moves.length ? length : 0 });
}

async function report(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    messages.value = [(error as Error).message];
  }
}

/** Opens a record that is pasted, dropped or chosen, and offers the study as a file. */
export function Files() {
  const [games, setGames] = useState<Recorded[]>([]);
  const [opened, setOpened] = useState<{ number: number; content: Blob | string; doubtful: boolean }>();
  const requests = useRef(0);

  /** Without options, the content is a new record, for which earlier choices do not hold. */
  const open = (content: Blob | string | undefined, options?: URLSearchParams) =>
    report(async () => {
      if (!content) return;
      if (new Blob([content]).size > UPLOAD_BYTES) throw new Error(t("analysis.problem.too-large"));
      const number = ++requests.current;
      const answer = await post(`read?${options ?? ""}`, content);
      const found: { games: Recorded[]; messages: string[] } = await answer.json();
      if (number !== requests.current) return;
      if (!options) setOpened({ number, content, doubtful: found.messages.length > 0 });
      if (found.games[0]) show(found.games[0]);
      setGames(found.games.slice(0, LISTED_GAMES));
      const unlisted = found.games.length > LISTED_GAMES ? [t("analysis.listed", { number: LISTED_GAMES })] : [];
      messages.value = [...found.messages, ...unlisted];
      if (!options && messages.value.length === 0) revealBoard();
    });

  useEffect(() => {
    const abort = new AbortController();
    const take = (event: Event, data: DataTransfer | null) => {
      if (!data?.files[0] && (event.target as Element).closest("input, textarea")) return;
      event.preventDefault();
      void open(data?.files[0] ?? data?.getData("text/plain"));
    };
    document.addEventListener("paste", (event) => take(event, event.clipboardData), abort);
    document.addEventListener("drop", (event) => take(event, event.dataTransfer), abort);
    document.addEventListener("dragover", (event) => event.preventDefault(), abort);
    return () => abort.abort();
  }, []);

  return (
    <>
      {games.length > 1 && (
        <label class="field">
          {t("analysis.games", { count: games.length })}
          <select name="record" onChange={(event) => show(games[event.currentTarget.selectedIndex] as Recorded)}>
            {games.map(({ about, moves }, i) => (
              <option
                key={`${games.length} ${i}`}
              >{`${i + 1}. ${describeGame(about) || moves.slice(0, 6).join(" ")}`}</option>
            ))}
          </select>
        </label>
      )}
      {opened && (
        <details key={opened.number} open={opened.doubtful}>
          <summary>{t("analysis.reading")}</summary>
          <ReadingOptions
            isFile={typeof opened.content !== "string"}
            onChange={(options) => void open(opened.content, options)}
          />
        </details>
      )}
      <details>
        <summary>{t("analysis.open")}</summary>
        <form
          class="study-open"
          onSubmit={(event) => {
            event.preventDefault();
            void open(String(new FormData(event.currentTarget).get("text")));
          }}
        >
          <textarea name="text" rows={3} required aria-label={t("analysis.paste")} placeholder="h8 i9 j10 …" />
          <button type="submit" class="small">
            {t("analysis.load")}
          </button>
          <input
            type="file"
            aria-label={t("analysis.file")}
            onChange={async ({ currentTarget: field }) => {
              await open(field.files?.[0]);
              field.value = "";
            }}
          />
          <p class="hint">{t("analysis.formats")}</p>
        </form>
      </details>
      <Downloads />
    </>
  );
}
