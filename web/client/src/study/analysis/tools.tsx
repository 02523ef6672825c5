import { locate, pointName } from "../../board/points";
import { t } from "../../lib/i18n";
import { CopyLink } from "../share";
import { useKeys } from "../stepper";
import { SIZES, toLink } from "./link";
import { blank, future, past, redo, study, undo, update } from "./state";
import { transform } from "./tree";

function turn(image: (x: number, y: number, last: number) => [number, number]): void {
  const { size } = study.value.start;
  update(transform(study.value, (point) => pointName(...image(...locate(point, size), size - 1), size)));
}

/** Keeps the stones if the new game is played on the same board. */
function changeGame(game: string): void {
  const { start } = study.value;
  const fits = SIZES.get(game) === SIZES.get(start.game);
  update(fits ? { ...study.value, start: { ...start, game } } : blank(game));
}

export function Tools() {
  const { start } = study.value;
  const link = toLink(study.value);
  useKeys(({ key, ctrlKey, metaKey, shiftKey }) =>
    ctrlKey || metaKey ? { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()] : undefined,
  );

  const tool = (name: string, run: () => void, disabled = false) => (
    <button type="button" class="small" disabled={disabled} onClick={run}>
      {t(`analysis.${name}`)}
    </button>
  );
  return (
    <>
      <div class="row">
        <select
          name="game"
          aria-label={t("analysis.game")}
          value={start.game}
          onChange={(event) => changeGame(event.currentTarget.value)}
        >
          {[...SIZES.keys()].map((game) => (
            <option key={game} value={game}>
              {t(`game.${game}`)}
            </option>
          ))}
        </select>
        <a href={`/rules/${start.game}`}>{t("analysis.rules")}</a>
      </div>
      <div class="row">
        {tool("undo", undo, past.value.length === 0)}
        {tool("redo", redo, future.value.length === 0)}
        {tool("rotate", () => turn((x, y, last) => [last - y, x]))}
        {tool("mirror", () => turn((x, y, last) => [last - x, y]))}
        {tool("clear", () => update(blank(start.game)))}
        <CopyLink path={link.path} label={t(link.part ? "analysis.link-line" : "analysis.link")} />
      </div>
      {link.part && <p class="notice">{t(`analysis.link-part.${link.part}`)}</p>}
    </>
  );
}
