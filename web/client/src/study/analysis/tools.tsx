import { locate, pointName } from "../../board/points";
import { t } from "../../lib/i18n";
import { keeper } from "../kept/source";
import { CopyLink } from "../share";
import { movesAmong } from "./actions";
import { withoutDecisions } from "./grafts";
import { begin } from "./history";
import { isUsual, OPENINGS, SIZES, toLink } from "./link";
import { blank, study, update } from "./state";
import { lookingAt, movesOfLine, type Study, transform } from "./tree";

function turn(image: (x: number, y: number, last: number) => [number, number]): void {
  const { size } = study.value.start;
  update(transform(study.value, (point) => pointName(...image(...locate(point, size), size - 1), size)));
}

/** Keeps the stones. One rule's decisions mean nothing under another. */
function underRule(now: Study, game: string, opening?: string): Study {
  const start = { ...now.start, game, opening };
  if (opening === now.start.opening) return { ...now, start };
  const actions = movesOfLine(now);
  const shown = movesAmong(actions.slice(0, now.at)).length;
  return lookingAt({ ...now, start, root: withoutDecisions(now.root) }, movesAmong(actions), shown);
}

/** Keeps the stones if the new game is played on the same board. */
function changeGame(game: string): void {
  const { start } = study.value;
  const opening = OPENINGS.get(game)?.find((each) => each === start.opening);
  if (SIZES.get(game) === SIZES.get(start.game)) update(underRule(study.value, game, opening));
  else begin(blank(game));
}

/** The choice of the game and its opening rule. */
export function Games() {
  const { start } = study.value;
  const { game, opening = "" } = start;
  return (
    <div class="row study-games">
      <select
        name="game"
        aria-label={t("analysis.game")}
        value={game}
        onChange={(event) => changeGame(event.currentTarget.value)}
      >
        {[...SIZES.keys()].map((each) => (
          <option key={each} value={each}>
            {t(`game.${each}`)}
          </option>
        ))}
      </select>
      <select
        name="opening"
        aria-label={t("analysis.opening")}
        value={opening}
        disabled={!isUsual(start)}
        onChange={(event) => update(underRule(study.value, game, event.currentTarget.value || undefined))}
      >
        {OPENINGS.get(game)?.map((each) => (
          <option key={each} value={each === "none" ? "" : each}>
            {t(`opening.${each}`)}
          </option>
        ))}
      </select>
      <a href={`/rules/${game}${opening && `/${opening}`}`}>{t("analysis.rules")}</a>
    </div>
  );
}

function clear(): void {
  const { game, opening, options } = study.value.start;
  const fresh = blank(game);
  begin({ ...fresh, start: { ...fresh.start, opening, options } });
}

/** What both boards do with a study as a whole. Only a start that is the same from all sides allows `turning`. */
export function Tools({ turning }: { turning?: boolean }) {
  const link = keeper.value ? undefined : toLink(study.value); // a kept analysis has a link of its own
  const tool = (name: string, run: () => void) => (
    <button type="button" class="small" onClick={run}>
      {t(`analysis.${name}`)}
    </button>
  );
  return (
    <>
      <div class="row">
        {turning && tool("rotate", () => turn((x, y, last) => [last - y, x]))}
        {turning && tool("mirror", () => turn((x, y, last) => [last - x, y]))}
        {tool(keeper.value ? "new" : "clear", clear)}
        {link && <CopyLink path={link.path} label={t(link.part ? "analysis.link-line" : "analysis.link")} />}
      </div>
      {link?.part && <p class="notice">{t(`analysis.link-part.${link.part}`)}</p>}
    </>
  );
}
