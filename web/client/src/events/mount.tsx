// Tournaments and league games in the playing room.
import { effect } from "@preact/signals";
import { t } from "../lib/i18n";
import { arrival } from "../room/config";
import { addTab, fill } from "../room/slots";
import { playSound } from "../room/sounds";
import { greetings } from "../room/state/self";
import { findTable, view } from "../room/state/tables";
import { toast } from "../room/state/toasts";
import type { EventNews } from "../wire.gen";
import { Banners } from "./banner";
import { EventRoom } from "./room";
import { Followed, findEvent, followed, quiet } from "./state";
import { EventActions, EventInfo, playFixture } from "./table";

function follow(id: number): Followed {
  const known = findEvent(id);
  if (known) return known;
  const event = new Followed(id);
  followed.value = [...followed.value, event];
  const Content = () => <EventRoom event={event} />;
  const label = followed.value.length > 1 ? `${t("events.tab")} ${id}` : t("events.tab");
  addTab({ id: event.tab, label, Content });
  effect(() => {
    void quiet.value;
    if (greetings.value > 0) event.watch();
  });
  return event;
}

export function hear(news: EventNews): void {
  if (news.type === "event-fixture" && news.game) {
    const { match, board, number, name } = news.game;
    const run = () => playFixture([news.event, match, board, number]);
    const text = t("events.challenge", { nick: news.from ?? "" });
    toast({ text, detail: name, action: { label: t("events.play"), run }, seconds: 60 });
    playSound("sit");
    return;
  }
  const { you } = news;
  const concerned = you && you.state !== "withdrawn" && you.state !== "refused";
  const event = concerned ? follow(news.event) : findEvent(news.event);
  const before = event?.you.value;
  event?.hear(news);
  if (!event || !you) return;
  const newRound = you.round !== before?.round;
  // In a knockout or an arena, a round has game after game.
  if (you.starts && (newRound || !before?.starts)) playSound("ready");
  if (you.awaited && !before?.awaited) playSound("sit");
  // The table of the last round has gone, and left the lobby on view.
  if (newRound && you.bye && view.value === "lobby") view.value = event.tab;
}

fill("banner", Banners);
fill("table-actions", EventActions);
fill("table-info", EventInfo);

const asked = Number(arrival.get("event"));
if (asked > 0) {
  const { tab } = follow(asked);
  if (view.value === "lobby" || findTable(Number(view.value))?.snapshot.value.status === "over") view.value = tab;
}

const fixture = arrival.get("fixture");
if (fixture) {
  const stop = effect(() => {
    if (greetings.value === 0) return;
    queueMicrotask(() => {
      stop();
      playFixture(fixture.split("-").map(Number));
      // A reload must not open the table again.
      const url = new URL(location.href);
      url.searchParams.delete("fixture");
      history.replaceState(null, "", url);
    });
  });
}
