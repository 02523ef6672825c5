import { t } from "../lib/i18n";
import { myNick } from "../room/state/self";
import { showTable } from "../room/state/tables";
import { confirmFirst } from "../room/ui/dialog";
import { IconButton } from "../room/ui/icon";
import { Person } from "../room/ui/person";
import type { EventBoard } from "../wire.gen";
import { playMatch } from "./cups";
import type { Shown } from "./room";
import { isLive } from "./state";
import { formatOutcome, formatPoints } from "./words";

export function Standings({ event, view }: Shown) {
  const { standings = [], round } = view;
  const tieBreaks = round ? (view.tieBreaks ?? []) : [];
  const refuses = event.organises.value && isLive(view);
  const refuse = (nick: string) =>
    confirmFirst(`${t("events.refuse")}: ${nick}`, t("events.sure"), t("events.refuse"), () =>
      event.command("refuse", { nick }),
    );
  return (
    <section class="event-pane event-standings">
      <h3>
        {t("events.standings")}{" "}
        {isLive(view) && !(round && view.format === "knockout") && (
          <span class="muted">
            {view.entered} / {view.capacity}
          </span>
        )}
      </h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="event-rows" tabIndex={0}>
        {standings.length === 0 ? (
          <p class="empty">{t("events.nobody")}</p>
        ) : (
          <table>
            <thead>
              <tr>
                <th colSpan={2}>{t("common.player")}</th>
                <th class="number">{t(round ? "events.points" : "common.rating")}</th>
                {tieBreaks.map((name) => (
                  <th key={name} class="number tie-break" title={t(`events.tie-break.${name}`)}>
                    {t(`events.short.${name}`)}
                  </th>
                ))}
                {refuses && <td />}
              </tr>
            </thead>
            <tbody>
              {standings.map((row) => (
                <tr key={row.nick} class={row.nick === myNick.value ? "mine" : undefined}>
                  <td class="event-number">{row.place}</td>
                  <th scope="row">
                    <Person player={row} /> {row.state && <span class="badge">{t(`events.state.${row.state}`)}</span>}
                  </th>
                  <td class="number event-points">{round ? formatPoints(row.points) : (row.rating ?? "–")}</td>
                  {tieBreaks.map((name, index) => (
                    <td key={name} class="number muted tie-break">
                      {formatPoints(row.tieBreaks?.[index])}
                    </td>
                  ))}
                  {refuses && (
                    <td class="event-tool">
                      {!row.state && (
                        <IconButton
                          icon="close"
                          label={`${t("events.refuse")}: ${row.nick}`}
                          onClick={() => refuse(row.nick)}
                        />
                      )}
                    </td>
                  )}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
      <Pages event={event} view={view} />
    </section>
  );
}

export function Boards({ event, view }: Shown) {
  const { boards = [] } = view;
  return (
    <section class="event-pane event-tables">
      <h3>{t("events.tables")}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="event-rows" tabIndex={0}>
        {view.round === 0 && <p class="empty">{t("events.no-tables")}</p>}
        <table>
          <tbody>
            {boards.map((board) => (
              <tr key={board.board} class={[board.first, board.second].includes(myNick.value) ? "mine" : undefined}>
                <td class="event-number">{board.board}</td>
                <td class="number event-nick">{board.first}</td>
                <td class="event-result">
                  <Result event={event.id} board={board} />
                </td>
                <td class="event-nick">{board.second ?? <span class="muted">{t("events.bye")}</span>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pages event={event} view={view} />
    </section>
  );
}

function Result({ event, board }: { event: number; board: EventBoard }) {
  const { outcome, code, table, first, second, deadline } = board;
  const mine = [first, second].includes(myNick.value);
  if (outcome === "bye") return <>1</>;
  if (outcome && code) {
    return (
      <a href={`/games/${code}`} target="_blank" rel="noopener">
        {formatOutcome(outcome)}
      </a>
    );
  }
  if (deadline && mine) {
    return (
      <button type="button" class="small" onClick={() => playMatch(event)}>
        {t("events.play")}
      </button>
    );
  }
  if (outcome || !table) return <>{outcome && formatOutcome(outcome)}</>;
  return (
    <button type="button" class="small" onClick={() => showTable(table)}>
      {t(mine ? "events.play" : "events.watch")}
    </button>
  );
}

function Pages({ event, view: { page, pages } }: Shown) {
  if (pages < 2) return null;
  return (
    <div class="lobby-pager">
      <IconButton
        icon="back"
        label={t("room.page.previous")}
        disabled={page === 0}
        onClick={() => event.watch(page - 1)}
      />
      {page + 1} / {pages}
      <IconButton
        icon="forward"
        label={t("room.page.next")}
        disabled={page + 1 === pages}
        onClick={() => event.watch(page + 1)}
      />
    </div>
  );
}
