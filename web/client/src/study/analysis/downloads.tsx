import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { describeLosses, saveAnswer } from "../records";
import { describeDropped } from "./about";
import { Notices } from "./notices";
import { CodePages } from "./reading";
import { post } from "./server";
import { study } from "./state";
import { flatten } from "./tree";

/** Gives sentences on what the file lacks. */
async function save(format: string, charset: string): Promise<string[]> {
  const { start, about, root } = study.value;
  const response = await post(
    `write?${new URLSearchParams({ format, charset })}`,
    JSON.stringify({ ...start, about, ...flatten(root) }),
  );
  const lost = await saveAnswer(response);
  const list = describeLosses(lost.filter((loss) => loss !== "letters"));
  return [
    ...(list ? [t("study.lost", { format: t(`study.format.${format}`), list })] : []),
    ...describeDropped(about),
    ...(lost.includes("letters") ? [t("analysis.lib-letters")] : []),
  ];
}

/** Saves the study in any format, and then says what that left out. */
export function Downloads() {
  const [libCharset, setLibCharset] = useState("");
  const [remarks, setRemarks] = useState<string[]>([]);
  const download = async (format: string) =>
    setRemarks(await save(format, libCharset).catch((error: Error) => [error.message]));
  return (
    <details>
      <summary>{t("study.download")}</summary>
      <div class="study-open">
        <div class="row">
          {["sgf", "lib", "text", "psq", "plain"].map((format) => (
            <button key={format} type="button" class="small" onClick={() => download(format)}>
              {t(`study.format.${format}`)}
            </button>
          ))}
        </div>
        <Notices texts={remarks} />
        <label class="field">
          {t("analysis.lib-charset")}
          <select name="lib-charset" onChange={(event) => setLibCharset(event.currentTarget.value)}>
            <option value="">UTF-8</option>
            <CodePages />
          </select>
        </label>
        <p class="hint">{t("analysis.download")}</p>
      </div>
    </details>
  );
}
