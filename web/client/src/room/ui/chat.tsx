import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../lib/i18n";
import { MAX_CHAT_LENGTH } from "../../wire.gen";
import { showPlayerMenu } from "../lobby/player-menu";
import { connection } from "../net/connection";
import type { ChatLog, Entry } from "../state/chat";
import { myNick } from "../state/self";
import { attempt } from "../state/toasts";

const NONE: never[] = [];

interface ChatProps {
  log: ChatLog;
  label: string;
  placeholder?: string;
  /** Sends a line. If it throws a Refusal, the text goes back into the field. */
  say(text: string): Promise<unknown>;
  /** Shown before the field. */
  children?: ComponentChildren;
}

export function Chat({ log, label, placeholder = t("room.chat.placeholder"), say, children }: ChatProps) {
  const lines = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const following = useRef(true);
  const entries = log.entries.value;
  // Online, a line is answered at once.
  const unsent = connection.value === "online" ? NONE : log.unsent.value;

  useLayoutEffect(() => {
    log.unread.value = false;
    if (lines.current && following.current) lines.current.scrollTop = lines.current.scrollHeight;
  }, [entries, unsent]);

  async function onSubmit(event: Event) {
    event.preventDefault();
    const input = field.current;
    const text = input?.value.trim();
    if (!input || !text) return;
    input.value = "";
    log.draft.value = "";
    following.current = true;
    if (await attempt(() => say(text))) return;
    input.value ||= text;
    log.draft.value ||= text;
  }

  return (
    <div class="chat">
      <div
        ref={lines}
        class="chat-lines"
        role="log"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: list }) => {
          following.current = list.scrollHeight - list.scrollTop - list.clientHeight < 24;
        }}
      >
        {entries.map((entry) => (
          <ChatLine key={entry.id} entry={entry} />
        ))}
        {unsent.map(({ key, text }) => (
          <p key={key} class="chat-note chat-unsent">
            {t("room.chat.unsent")} <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <form class="chat-form" onSubmit={onSubmit}>
        {children}
        <input
          ref={field}
          defaultValue={log.draft.value}
          onInput={(event) => {
            log.draft.value = event.currentTarget.value;
          }}
          dir="auto"
          maxLength={MAX_CHAT_LENGTH}
          autocomplete="off"
          enterkeyhint="send"
          aria-label={placeholder}
          placeholder={placeholder}
        />
      </form>
    </div>
  );
}

function ChatLine({ entry: { nick, text, to, watching } }: { entry: Entry }) {
  if (!nick) return <p class="chat-note">{text}</p>;
  const mine = nick === myNick.value;
  const whisper = to && (mine ? t("room.whisper.to", { nick: to }) : t("room.whisper.from", { nick }));
  return (
    <p class={to ? "chat-whisper" : watching ? "chat-watching" : undefined}>
      <button
        type="button"
        class="chat-nick"
        tabIndex={-1}
        onClick={() => showPlayerMenu({ nick: mine && to ? to : nick })}
      >
        <bdi>{whisper || nick}</bdi>
      </button>{" "}
      <bdi>{text}</bdi>
    </p>
  );
}
