import { signal } from "@preact/signals";
import { hasMessage, t } from "../../lib/i18n";
import { formatMoment } from "../../lib/moment";
import { Refusal } from "../net/messages";

export interface Toast {
  text: string;
  detail?: string;
  action?: { label: string; run(): void };
  /** A newer toast replaces one with the same key; by default the text. */
  key?: string;
  seconds?: number;
}

const MOST_TOASTS = 3;

export const toasts = signal<Toast[]>([]);

export function toast(added: Toast): void {
  const keyOf = ({ key, text }: Toast) => key ?? text;
  toasts.value = [...toasts.value.filter((shown) => keyOf(shown) !== keyOf(added)), added].slice(-MOST_TOASTS);
  setTimeout(() => dismiss(added), (added.seconds ?? 6) * 1000);
}

export function dismiss(gone: Toast): void {
  toasts.value = toasts.value.filter((shown) => shown !== gone);
}

/** Adds the end of a ban or a mute, and the moderator's reason, where they are known. */
export function withSanction(sentence: string, until?: number, reason?: string): string {
  const time = until && formatMoment(until);
  const more = [time && t("room.sanction.until", { time }), reason && t("room.sanction.reason", { reason })];
  return [sentence, ...more].filter(Boolean).join(" ");
}

/** Puts a refusal into the reader's words. Anything else that was thrown is a bug, and is thrown on. */
export function explain(error: unknown): string {
  if (!(error instanceof Refusal)) throw error;
  const id = [`board.refused.${error.reason}`, `room.error.${error.reason}`, `room.error.${error.code}`].find(
    hasMessage,
  );
  return id ? withSanction(t(id), error.until, error.text) : t("room.error.other", { code: error.code });
}

/** Runs something that the hall may refuse, shows the refusal, and tells whether it succeeded. */
export async function attempt(action: () => Promise<unknown>): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    toast({ text: explain(error) });
    return false;
  }
}
