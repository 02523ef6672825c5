import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import type { Chosen } from "../../lib/options";
import { post } from "../analysis/server";

interface Upload {
  games: { title: string; moves: string[]; options?: Chosen }[];
  messages: string[];
}

interface FilesProps {
  game: string;
  formats: string[];
  moves: readonly string[];
  options?: Chosen;
  onOpen(moves: string[], options?: Chosen): void;
}

/** Opens a record, and downloads the line on view. */
export function Files({ game, formats, moves, options = {}, onOpen }: FilesProps) {
  const [text, setText] = useState("");
  const [{ games, messages }, setUpload] = useState<Upload>({ games: [], messages: [] });
  const [chosen, setChosen] = useState(0);

  function choose(index: number, among = games) {
    setChosen(index);
    if (among[index]) onOpen(among[index].moves, among[index].options);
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

  const query = (format: string) =>
    new URLSearchParams({ format, options: JSON.stringify(options), moves: moves.join(" ") });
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
          <a key={format} class="button small" href={`/analysis/${game}/download?${query(format)}`} download>
            {t(`study.format.${format}`)}
          </a>
        ))}
      </p>
    </section>
  );
}
