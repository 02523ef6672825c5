import { batch, signal } from "@preact/signals";
import type { Page } from "../../wire.gen";
import { connection, send } from "../net/connection";

const USUAL_REFRESH = 15_000;

export interface Query {
  sort: string;
  search: string;
  offset: number;
}

interface Kind<Row> {
  op: string;
  limit: number;
  key(row: Row): string | number;
  orders: Record<string, (a: Row, b: Row) => number>;
}

/** One page of the lobby's tables or players. However many are online, no more than a page is held or drawn. */
export class Listing<Row> {
  readonly rows = signal<Row[]>([]);
  readonly total = signal(0);
  readonly loaded = signal(false);
  readonly query;
  /** The rows on a page, as the referee last granted them. */
  limit: number;

  private watched = false;
  private outdated = true;
  private fetchedAt = -Infinity;
  private interval = USUAL_REFRESH;
  private failures = 0;
  private timer?: number;
  /** The number of the last lobby message that the fetched page already holds. */
  private asOf = 0;

  constructor(readonly kind: Kind<Row>) {
    this.limit = kind.limit;
    this.query = signal<Query>({ sort: Object.keys(kind.orders)[0] ?? "", search: "", offset: 0 });
  }

  /** A list that nobody looks at is not fetched. Returns the function that ends the watch. */
  watch(): () => void {
    this.watched = true;
    if (this.outdated && this.timer === undefined) this.fetch();
    return () => {
      this.watched = false;
    };
  }

  ask(change: Partial<Query>, delay = 0): void {
    this.query.value = { ...this.query.value, offset: 0, ...change };
    this.refresh(delay);
  }

  refresh(delay = 0): void {
    this.outdated = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fetch(), delay);
  }

  /** A new referee numbers its lobby messages anew. */
  restart(): void {
    this.asOf = 0;
    this.refresh();
  }

  /** Mends the page if a message went unheard between it, or the previous message, and this one. */
  checkGap(lobby: number, previous = 0): void {
    if (!this.loaded.value || lobby <= Math.max(this.asOf, previous) + 1) return;
    // Between the page and joining the room a message is often missed, and a link with room to spare mends that at once.
    if (!previous && this.interval <= USUAL_REFRESH) this.refresh();
    else this.refreshSoon();
  }

  refreshSoon(): void {
    if (this.outdated) return;
    this.refresh(Math.max(0, this.fetchedAt + this.interval - performance.now()) + (Math.random() * this.interval) / 8);
  }

  /** Applies pushed changes. A page that is only a part of the list cannot tell what belongs on it, and is refetched. */
  update(lobby: number, changed: readonly Row[] = [], gone: readonly (string | number)[] = []): void {
    if (lobby <= this.asOf || changed.length + gone.length === 0) return;
    const { limit } = this;
    const { key, orders } = this.kind;
    const { search, offset, sort } = this.query.value;
    const whole = !search && offset === 0 && this.total.value <= limit;
    const rows = new Map(this.rows.value.map((row) => [key(row), row]));
    for (const each of gone) rows.delete(each);
    for (const row of changed) if (whole || rows.has(key(row))) rows.set(key(row), row);
    batch(() => {
      this.rows.value = whole ? [...rows.values()].sort(orders[sort]).slice(0, limit) : [...rows.values()];
      if (whole) this.total.value = rows.size;
    });
    if (!whole) this.refreshSoon();
  }

  private async fetch(): Promise<void> {
    this.timer = undefined;
    // The next greeting asks again.
    if (!this.watched || connection.value !== "online") return;
    const { op, limit, orders } = this.kind;
    const query = this.query.value;
    this.outdated = false;
    this.fetchedAt = performance.now();
    const page = await send<Page<Row>>({ op, limit, ...query }).catch(() => undefined);
    if (query !== this.query.value) return;
    if (!page) this.refresh(Math.min(3000 * 2 ** this.failures++, 120_000) * (0.5 + Math.random() / 2));
    else if (!page.rows?.length && query.offset > 0) this.ask({});
    else {
      this.asOf = page.lobby;
      this.limit = page.limit;
      this.interval = page.refresh;
      this.failures = 0;
      batch(() => {
        this.rows.value = (page.rows ?? []).sort(orders[query.sort]);
        this.total.value = page.total;
        this.loaded.value = true;
      });
    }
  }
}
