import { useState } from "preact/hooks";
import { t } from "../lib/i18n";
import { isGuest } from "../room/state/self";
import { anyGame } from "../room/state/tables";
import { attempt } from "../room/state/toasts";
import { Chat } from "../room/ui/chat";
import { confirmFirst } from "../room/ui/dialog";
import { Check, Switcher } from "../room/ui/fields";
import { describeGame, describeTime } from "../room/words";
import type { EventView } from "../wire.gen";
import { Controls } from "./controls";
import { Boards, Standings } from "./lists";
import { type Followed, isLive, quiet } from "./state";
import { Countdown } from "./words";

export interface Shown {
  event: Followed;
  view: EventView;
}

const PANES = ["standings", "tables", "chat"] as const;

export function EventRoom({ event }: { event: Followed }) {
  const [pane, setPane] = useState<(typeof PANES)[number]>("standings");
  const view = event.view.value;
  if (!view || (event.closed.value && isLive(view))) {
    return (
      <p class="empty">
        {event.closed.value && (
          <>
            {t("events.closed")} <a href={`/events/${event.id}`}>{t("events.details")}</a>
          </>
        )}
      </p>
    );
  }
  const choices = PANES.map((id) => ({ id, label: t(`events.${id}`) }));
  return (
    <div class="event" data-pane={pane} data-status={view.status} data-round={view.round}>
      <header class="event-head">
        <div>
          <h2>
            <bdi>{view.name}</bdi>
          </h2>
          <p class="muted">
            {describeGame(view.settings)} · {describeTime(view.settings)} · {t(`events.format.${view.format}`)} ·{" "}
            <a href={`/events/${event.id}`} target="_blank" rel="noopener">
              {t(view.format === "knockout" && view.round > 0 ? "events.cup.bracket" : "events.details")}
            </a>
          </p>
        </div>
        <Progress view={view} />
        {isLive(view) && <Entry event={event} view={view} />}
      </header>
      {isLive(view) && <Controls event={event} view={view} />}
      <Switcher class="event-switcher" current={pane} choices={choices} onChange={(id) => setPane(id)} />
      <div class="event-panes">
        <Standings event={event} view={view} />
        <Boards event={event} view={view} />
        <section class="event-pane event-chat">
          <h3>{t("events.chat")}</h3>
          {!(quiet.value && anyGame.value) && (
            <Chat log={event.chat} label={t("events.chat")} say={(text) => event.command("say", { text })} />
          )}
          <Check name="quiet" checked={quiet.value} onChange={(on) => (quiet.value = on)}>
            {t("events.quiet")}
          </Check>
        </section>
      </div>
    </div>
  );
}

function Progress({ view }: { view: EventView }) {
  const { status, round, rounds, due, paused, ending, closes } = view;
  const stage =
    status === "running" && !closes ? t("events.round-of", { round, rounds }) : t(`events.status.${status}`);
  return (
    <p class="event-progress">
      <strong>{stage}</strong>
      {paused ? (
        <span class="bad">{t("events.status.paused")}</span>
      ) : view.qualifier ? (
        <a href={`/events/${view.qualifier}`}>{t("events.cup.qualifier-awaited")}</a>
      ) : closes && status === "running" ? (
        <Countdown until={ending ? 0 : closes} message="events.arena.closes-in" after={t("events.arena.closed")} />
      ) : due ? (
        <Countdown
          until={due}
          message={round ? "events.next-in" : "events.starts-in"}
          far="events.next-at"
          after={t("events.pairing")}
        />
      ) : (
        ending && !isLive(view) && <span>{t(`events.${round ? "ending" : "called-off"}.${ending}`)}</span>
      )}
    </p>
  );
}

function Entry({ event, view }: Shown) {
  const state = event.you.value?.state;
  if (isGuest.value) {
    return (
      <a class="button primary" href={`/login?next=${encodeURIComponent(location.pathname + location.search)}`}>
        {t("events.log-in")}
      </a>
    );
  }
  const fate = event.you.value?.fate;
  if (fate && view.format === "arena") return null;
  if (fate === "out" || fate === "cut") return <p class="event-entry muted">{t(`events.cup.fate.${fate}`)}</p>;
  const arena = view.format === "arena" && view.round > 0;
  const late = view.format === "knockout" && view.round > 0 && !state;
  const admits = arena ? !view.ending : view.round < view.rounds && !late;
  const withdraw = () => event.command("withdraw");
  const leave = () =>
    view.round > 0 && state === "entered" && (!arena || event.you.value?.starts)
      ? confirmFirst(t("events.withdraw"), t("events.withdraw-sure"), t("events.withdraw"), withdraw)
      : attempt(withdraw);
  return (
    <div class="event-entry" data-state={state}>
      {state && <span class="muted">{t(`events.you.${state}`)}</span>}
      {state === "entered" || state === "applied" ? (
        <button type="button" onClick={leave}>
          {t(arena ? "events.arena.rest" : "events.withdraw")}
        </button>
      ) : (
        state !== "refused" &&
        admits && (
          <button type="button" class="primary" onClick={() => attempt(() => event.command("enter"))}>
            {t(state === "absent" && !arena ? "events.ask-back" : "events.enter")}
          </button>
        )
      )}
    </div>
  );
}
