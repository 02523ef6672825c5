import { signal } from "@preact/signals";
import type { Line } from "../../wire.gen";

/** A line of chat; without a nick it is the hall's own note. */
export interface Entry extends Line {
  id: number;
}

const KEPT_LINES = 200;

export class ChatLog {
  readonly entries = signal<Entry[]>([]);
  readonly unread = signal(false);
  /** What has been typed and not sent; it outlasts the field, which goes when another view is shown. */
  draft = "";
  private count = 0;

  add(lines: readonly Line[]): void {
    if (lines.length === 0) return;
    const added = lines.map((line) => ({ ...line, id: this.count++ }));
    this.entries.value = [...this.entries.value, ...added].slice(-KEPT_LINES);
    if (lines.some((line) => line.nick)) this.unread.value = true;
  }

  note(text: string): void {
    this.add([{ nick: "", text, at: 0 }]);
  }
}
