import { batch, signal } from "@preact/signals";
import { send } from "../room/net/connection";
import { isRefusal } from "../room/net/messages";
import { ChatLog } from "../room/state/chat";
import { self } from "../room/state/self";
import type { EventNews, EventSelf, EventView, Line } from "../wire.gen";

const RETRY_MS = 3000;
const QUIET_KEY = "herna.event-quiet";

/** Whether events' chat is shut out while this person plays. */
export const quiet = signal(localStorage.getItem(QUIET_KEY) === "yes");
quiet.subscribe((on) => localStorage.setItem(QUIET_KEY, on ? "yes" : "no"));

/** A tournament that this tab follows. */
export class Followed {
  readonly tab: string;
  readonly view = signal<EventView | undefined>(undefined);
  readonly you = signal<EventSelf | undefined>(undefined);
  /** Its room is not open: not yet, no longer, or not here. */
  readonly closed = signal(false);
  readonly organises = signal(false);
  readonly arbitrates = signal(false);
  readonly chat = new ChatLog();

  private page = 0;
  private lastLine = 0;
  private retry?: number;

  constructor(readonly id: number) {
    this.tab = `event-${id}`;
  }

  hear({ view, you, lines }: EventNews): void {
    batch(() => {
      if (view) this.view.value = view;
      if (you) this.you.value = you;
      if (lines) this.addLines(lines);
    });
  }

  /** Subscribes, or does so again after a greeting, and keeps trying while the room is not open. */
  async watch(page = this.page): Promise<void> {
    this.page = page;
    clearTimeout(this.retry);
    try {
      await send<EventNews>({ op: "event.watch", event: this.id, page, quiet: quiet.value }, (news) => {
        this.closed.value = false;
        this.organises.value = !!news.organises;
        this.arbitrates.value = !!news.arbitrates;
        // The history repeats what was heard before a reconnection.
        this.hear({ ...news, lines: news.lines?.filter(({ at }) => at > this.lastLine) });
      });
    } catch (error) {
      this.closed.value = isRefusal(error, "no-such-event");
      this.retry = setTimeout(() => this.watch(), RETRY_MS);
    }
  }

  command(op: string, fields: object = {}): Promise<unknown> {
    return send<EventNews>({ op: `event.${op}`, event: this.id, ...fields }, (news) => this.hear(news));
  }

  private addLines(lines: Line[]): void {
    this.lastLine = lines.at(-1)?.at ?? this.lastLine;
    this.chat.add(lines.filter(({ nick }) => !self.value.blocked?.includes(nick)));
  }
}

export const followed = signal<Followed[]>([]);

export const findEvent = (id?: number): Followed | undefined => followed.value.find((event) => event.id === id);

export const isLive = ({ status }: EventView | EventSelf): boolean => status === "open" || status === "running";
