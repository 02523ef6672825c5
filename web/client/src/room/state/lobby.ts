import { batch, signal } from "@preact/signals";
import { t } from "../../lib/i18n";
import type { Line, PlayerRow, TableRow } from "../../wire.gen";
import { lobbyNews, notices, shutOuts, welcomes } from "../net/connection";
import { small } from "../ui/screen";
import { describeSettings } from "../words";
import { ChatLog } from "./chat";
import { Listing } from "./listing";
import { myNick, self } from "./self";
import { showLobby, showTable, view } from "./tables";
import { toast } from "./toasts";

/** A private table's row does not say who sits there. */
export const hasFreeSeat = (row: TableRow): boolean =>
  !row.private && row.status !== "playing" && (row.players?.length ?? 0) < 2;

/** Somebody waiting, then nobody seated, then full or private: the referee cuts its pages in this order. */
const waitingRank = (row: TableRow) => (!hasFreeSeat(row) ? 2 : row.players?.length ? 0 : 1);
const byNumber = (a: TableRow, b: TableRow) => a.table - b.table;
const byName = (a: PlayerRow, b: PlayerRow) => (a.nick.toLowerCase() < b.nick.toLowerCase() ? -1 : 1);

export const tableList = new Listing<TableRow>({
  op: "tables",
  limit: 50,
  key: (row) => row.table,
  orders: {
    waiting: (a, b) => waitingRank(a) - waitingRank(b) || byNumber(a, b),
    number: byNumber,
  },
});

export const playerList = new Listing<PlayerRow>({
  op: "players",
  limit: 100,
  key: (row) => row.nick,
  orders: {
    rating: (a, b) => (b.rating ?? 0) - (a.rating ?? 0) || byName(a, b),
    monthly: (a, b) => (b.monthly ?? 0) - (a.monthly ?? 0) || byName(a, b),
    name: byName,
  },
});

/** Lets the players be listed by a ladder of a game's own. */
export function orderByLadder(ladder: string): void {
  playerList.kind.orders[ladder] = (a, b) => (b.ladders?.[ladder] ?? 0) - (a.ladders?.[ladder] ?? 0) || byName(a, b);
}

export const counts = signal({ online: 0, open: 0, games: 0 });
export const lobbyChat = new ChatLog();

/** The column that a narrow screen shows. */
export const column = signal<"chat" | "tables" | "players">("tables");

/** Whom the lobby's chat field whispers to; nobody means everybody. */
export const whisperTo = signal("");

export function startWhisper(nick: string): void {
  batch(() => {
    whisperTo.value = nick;
    column.value = "chat";
    showLobby();
  });
}

const audible = (lines: Line[] = []) => lines.filter((line) => !self.value.blocked?.includes(line.nick));

let latest: number | undefined;

welcomes.on(() => {
  latest = undefined;
  tableList.restart();
  playerList.restart();
});

lobbyNews.on((news) => {
  const previous = latest;
  latest = news.lobby;
  batch(() => {
    const { online, open, games } = news;
    counts.value = { online, open, games };
    lobbyChat.add(audible(news.chat));
    tableList.update(news.lobby, news.tables, news.closed);
    playerList.update(news.lobby, news.players, news.left);
  });
  for (const list of [tableList, playerList]) {
    list.checkGap(news.lobby, previous);
    if (news.partial) list.refreshSoon();
  }
});

// Without a seat in the room no news may come, so the lists are fetched instead.
shutOuts.on(() => {
  tableList.refreshSoon();
  playerList.refreshSoon();
});

notices.on(({ type, lines = [], from = "", row }) => {
  if (type === "whisper") {
    lobbyChat.add(lines);
    const chatOnView = view.value === "lobby" && (!small.value || column.value === "chat");
    for (const { nick, text } of lines.filter((line) => line.nick !== myNick.value && !chatOnView)) {
      const action = { label: t("room.whisper.reply"), run: () => startWhisper(nick) };
      toast({ text: t("room.whisper.from", { nick }), detail: text, action });
    }
  }
  if (type === "invitation" && row) {
    toast({
      text: t("room.invitation", { nick: from, table: row.table }),
      detail: describeSettings(row),
      action: { label: t("room.join"), run: () => showTable(row.table) },
      seconds: 30,
    });
  }
});
