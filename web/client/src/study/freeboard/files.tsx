import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { begin } from "../analysis/history";
import { type ListedLines, linesOf, treeOf } from "../analysis/listed-lines";
import { post } from "../analysis/server";
import { blank, study } from "../analysis/state";
import { movesOfLine, type Start } from "../analysis/tree";
import { describeLosses, saveAnswer } from "../records";

type Recorded = ListedLines & Pick<Start, "options" | "record"> & { title: string };

interface Upload {
  games: Recorded[];
  messages: string[];
}

function show({ options, record, ...lines }: Recorded): void {
  const fresh = blank(study.value.start.game);
  begin({ ...fresh, start: { ...fresh.start, options, record }, root: treeOf(lines), at: lines.moves.length });
}

/** SGF holds all lines, and leads with the main one. The other formats hold the line on view. */
function written(format: string): string {
  const { start, about, root, path } = study.value;
  const first = movesOfLine({ ...study.value, path: format === "sgf" ? [] : path });
  return JSON.stringify({ options: start.options, record: start.record, about, ...linesOf(root, first) });
}

/** Opens a record, and downloads the study. */
export function Files({ formats }: { formats: string[] }) {
  const { game } = study.value.start;
  const [text, setText] = useState("");
  const [{ games, messages }, setUpload] = useState<Upload>({ games: [], messages: [] });
  const [chosen, setChosen] = useState(0);
  const [remark, setRemark] = useState("");

  function choose(index: number, among = games) {
    setChosen(index);
    if (among[index]) show(among[index]);
  }

  async function open(body: BodyInit) {
    try {
      const upload: Upload = await (await post(`${game}/read`, body)).json();
      setUpload(upload);
      choose(0, upload.games);
    } catch (error) {
      setUpload({ games, messages: [(error as Error).message] });
    }
  }

  function openFile({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const file = field.files?.[0];
    if (file) void open(file).then(() => (field.value = ""));
  }

  async function download(format: string) {
    try {
      const list = describeLosses(await saveAnswer(await post(`${game}/write?format=${format}`, written(format))));
      setRemark(list && t("study.lost", { format: t(`study.format.${format}`), list }));
    } catch (error) {
      setRemark((error as Error).message);
    }
  }

  return (
    <section class="card study-panel study-open">
      <label class="field">
        {t("analysis.paste")}
        <textarea rows={2} value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <button type="button" class="small" disabled={!text.trim()} onClick={() => open(text)}>
        {t("analysis.load")}
      </button>
      <label class="field">
        {t("analysis.file")}
        <input type="file" onChange={openFile} />
      </label>
      <p class="hint">{t(`analysis.formats.${game}`)}</p>
      {messages.map((message) => (
        <p key={message} class="notice warning" role="alert">
          {message}
        </p>
      ))}
      {games.length > 1 && (
        <select
          aria-label={t("analysis.games", { count: games.length })}
          value={chosen}
          onChange={(event) => choose(event.currentTarget.selectedIndex)}
        >
          {games.map(({ title }, index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </select>
      )}
      <p class="row">
        {t("study.download")}
        {formats.map((format) => (
          <button key={format} type="button" class="small" onClick={() => download(format)}>
            {t(`study.format.${format}`)}
          </button>
        ))}
      </p>
      {remark && (
        <p class="notice warning" role="alert">
          {remark}
        </p>
      )}
    </section>
  );
}
