import { signal } from "@preact/signals";
import type { Line } from "../../wire.gen";

/** A line of chat; without a nick it is the hall's own note. */
export interface Entry extends Line {
  id: number;
}

const KEPT_LINES = 200;

export class ChatLog {
  readonly entries = signal<Entry[]>([]);
  /** Our own lines that wait for the connection. */
  readonly unsent = signal<{ key: string; text: string }[]>([]);
  readonly unread = signal(false);
  /** What has been typed and not sent; it outlasts the field, which goes when another view is shown. */
  readonly draft = signal("");
  private count = 0;

  /** Adds the lines that are not here yet: at the end, or if they were missed, where they were said. */
  add(lines: readonly Line[], missed = false): void {
    const entries = [...this.entries.value];
    const isKnown = ({ nick, text, at }: Line) =>
      entries.some((entry) => at && entry.at === at && entry.nick === nick && entry.text === text);
    const fresh = lines.filter((line) => !isKnown(line));
    if (fresh.length === 0) return;
    for (const line of fresh) {
      const later = missed ? entries.findIndex(({ at }) => at > line.at) : -1;
      entries.splice(later < 0 ? entries.length : later, 0, { ...line, id: this.count++ });
    }
    this.entries.value = entries.slice(-KEPT_LINES);
    if (fresh.some((line) => line.nick)) this.unread.value = true;
  }

  note(text: string): void {
    this.add([{ nick: "", text, at: 0 }]);
  }
}
