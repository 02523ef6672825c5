import { useState } from "preact/hooks";
import { t } from "../../lib/i18n";
import { showPlayerMenu } from "../lobby/player-menu";
import { Slot } from "../slots";
import { myNick } from "../state/self";
import type { OpenTable } from "../state/table";
import { sayAt } from "../state/table-chat";
import { Chat } from "../ui/chat";
import { confirmFirst } from "../ui/dialog";
import { Switcher } from "../ui/fields";
import { describeGame, describeTerms } from "../words";
import { Moves } from "./moves";

type Page = "moves" | "chat" | "info";

/** What is beside the game: chat, the people present and, unless it has a place of its own, the move list. */
export function Panel({ table, withMoves }: { table: OpenTable; withMoves: boolean }) {
  const [chosen, choose] = useState<Page>();
  const first = withMoves ? "moves" : "chat";
  const page = !chosen || chosen === "moves" ? first : chosen;
  return (
    <div class="panel">
      <Switcher<Page>
        current={page}
        choices={[
          ...(withMoves ? [{ id: "moves" as const, label: t("room.moves") }] : []),
          { id: "chat", label: t("room.chat"), unread: table.chat.unread.value },
          { id: "info", label: t("room.people", { count: table.snapshot.value.present }) },
        ]}
        onChange={choose}
      />
      {page === "moves" && <Moves table={table} />}
      {page === "info" && <People table={table} />}
      {page === "chat" && (
        <Chat
          log={table.chat}
          label={table.byDays ? t("room.chat") : t("room.chat.table", { table: table.number })}
          say={(text) => sayAt(table, text)}
        />
      )}
    </div>
  );
}

function People({ table }: { table: OpenTable }) {
  const { people = [], present, owner, seats, status, settings } = table.snapshot.value;
  const inGame = (nick: string) => status === "playing" && seats.some((seat) => seat?.nick === nick && !seat.vacant);
  const kick = (nick: string) =>
    confirmFirst(t("room.kick.title", { nick }), t("room.kick.text"), t("room.kick"), () =>
      table.command("kick", { nick }),
    );
  return (
    <div class="people">
      <Slot name="table-info" table={table} />
      <ul class="plain">
        {people.map((nick) => (
          <li key={nick}>
            <button
              type="button"
              class="quiet small"
              onClick={() => showPlayerMenu({ nick, ...seats.find((seat) => seat?.nick === nick) })}
            >
              <bdi>{nick}</bdi>
            </button>
            {nick === owner && <span class="badge">{t("room.owner")}</span>}
            {owner === myNick.value && nick !== owner && !inGame(nick) && (
              <button
                type="button"
                class="small kick"
                aria-label={t("room.kick.label", { nick })}
                onClick={() => kick(nick)}
              >
                {t("room.kick")}
              </button>
            )}
          </li>
        ))}
      </ul>
      {present > people.length && (
        <p class="muted small">{t("room.people.more", { count: present - people.length })}</p>
      )}
      <p class="muted small">
        {describeGame(settings)} · {describeTerms(settings)}
      </p>
      {table.playing.value && !settings.rated && !table.snapshot.value.event && !table.byDays && (
        <button type="button" class="small" onClick={() => table.command("stand")}>
          {t("room.stand.in-game")}
        </button>
      )}
    </div>
  );
}
