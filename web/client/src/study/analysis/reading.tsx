import { t } from "../../lib/i18n";

const CODE_PAGES = [
  ["Windows-1250", "čeština, magyar, polski, slovenčina"],
  ["Windows-1251", "русский, українська"],
  ["Windows-1252", "English, Deutsch, svenska"],
  ["Windows-1254", "Türkçe"],
  ["Windows-1257", "eesti, latviešu"],
  ["ISO-8859-2", "čeština, magyar, polski, slovenčina"],
  ["KOI8-R", "русский"],
  ["GBK", "简体中文"],
  ["Big5", "繁體中文"],
  ["Shift_JIS", "日本語"],
  ["EUC-JP", "日本語"],
  ["EUC-KR", "한국어"],
] as const;

const BOARDS = Array.from({ length: 22 }, (_, i) => i + 5);

export function CodePages() {
  return (
    <>
      {CODE_PAGES.map(([name, languages]) => (
        <option key={name} value={name.toLowerCase()}>{`${name} (${languages})`}</option>
      ))}
    </>
  );
}

/** What a record may leave unsaid, as the query with which the server reads it. */
export function ReadingOptions({
  isFile,
  onChange,
}: {
  isFile: boolean;
  onChange: (options: URLSearchParams) => void;
}) {
  return (
    <form
      class="study-open"
      onChange={({ currentTarget: form }) =>
        onChange(new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)])))
      }
    >
      {isFile && (
        <label class="field">
          {t("analysis.charset")}
          <select name="charset">
            <option value="">{t("analysis.as-stated")}</option>
            <option value="utf-8">UTF-8</option>
            <CodePages />
          </select>
        </label>
      )}
      <label class="field">
        {t("analysis.board")}
        <select name="board">
          <option value="">15×15</option>
          <option value="pente">{t("game.pente")}</option>
          {BOARDS.map((size) => size !== 15 && <option key={size} value={size}>{`${size}×${size}`}</option>)}
        </select>
      </label>
      <label class="check">
        <input type="checkbox" name="skip-i" /> {t("analysis.skip-i")}
      </label>
      <label class="check">
        <input type="checkbox" name="join" /> {t("analysis.join")}
      </label>
    </form>
  );
}
