import { useEffect } from "preact/hooks";
import { t } from "../../lib/i18n";
import { send } from "../net/connection";
import { column, lobbyChat, whisperTo } from "../state/lobby";
import { self } from "../state/self";
import { Chat } from "../ui/chat";
import { Switcher } from "../ui/fields";
import { Icon } from "../ui/icon";
import { small } from "../ui/screen";
import { Players } from "./players";
import { Tables } from "./tables";

export function Lobby() {
  const shown = (name: typeof column.value) => !small.value || column.value === name;
  return (
    <div class="lobby">
      {small.value && <Columns />}
      {shown("chat") && <LobbyChat />}
      {shown("tables") && <Tables />}
      {shown("players") && <Players />}
    </div>
  );
}

function Columns() {
  return (
    <Switcher
      current={column.value}
      choices={[
        { id: "chat", label: t("room.chat"), unread: lobbyChat.unread.value },
        { id: "tables", label: t("room.tables") },
        { id: "players", label: t("room.players") },
      ]}
      onChange={(id) => (column.value = id)}
    />
  );
}

function LobbyChat() {
  const nick = whisperTo.value;
  const hint = self.value.pupil ? t("room.chat.pupil") : undefined;
  useEffect(() => {
    if (nick) document.querySelector<HTMLElement>(".lobby-chat input")?.focus();
  }, [nick]);
  return (
    <section class="lobby-column lobby-chat" aria-labelledby="lobby-chat">
      <header>
        <h2 id="lobby-chat">{t("room.chat")}</h2>
      </header>
      <Chat
        log={lobbyChat}
        label={t("room.chat")}
        placeholder={nick ? t("room.whisper.placeholder", { nick }) : hint}
        say={(text) => send(nick ? { op: "whisper", nick, text } : { op: "say", text })}
      >
        {nick && (
          <button
            type="button"
            class="whisper-target small"
            aria-label={t("room.whisper.stop", { nick })}
            onClick={() => (whisperTo.value = "")}
          >
            <bdi>{nick}</bdi>
            <Icon name="close" />
          </button>
        )}
      </Chat>
    </section>
  );
}
