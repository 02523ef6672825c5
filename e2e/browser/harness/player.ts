import { expect, type Locator, type Page } from "@playwright/test";
import { Table } from "./table";

export const PASSWORD = "a long enough password";

/** What to choose in the table's settings; the rest stays as the form offers it. */
export interface Settings {
  game?: string;
  opening?: string;
  /** Options of some games. */
  size?: string;
  handicap?: string;
  /** Of the computer. */
  level?: string;
  minutes?: number;
  increment?: number;
  periods?: number;
  period?: number;
  rated?: boolean;
  noTakebacks?: boolean;
  showFouls?: boolean;
  /** "public", "private" or a minimum rating. */
  access?: string;
}

/** A person at one browser tab. */
export class Player {
  readonly room: Locator;
  readonly dialog: Locator;
  readonly chat: Locator;
  readonly toasts: Locator;

  constructor(
    readonly page: Page,
    public nick = "",
  ) {
    this.room = page.locator(".room");
    this.chat = page.locator(".chat-lines");
    this.toasts = page.locator(".toasts");
    this.dialog = page.locator("dialog[open]");
  }

  /** Opens the playing room and waits until the referee has greeted it. */
  async enter(path = "/play"): Promise<this> {
    await this.page.goto(path);
    await this.expectOnline();
    this.nick = (await this.room.getAttribute("data-nick")) ?? "";
    return this;
  }

  async expectOnline(): Promise<void> {
    await expect(this.room).toHaveAttribute("data-connection", "online");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async showLobby(): Promise<void> {
    await this.button("Lobby").click();
  }

  /** Changes one of "My settings". */
  async prefer(name: string, value: string | boolean): Promise<void> {
    await this.button("My settings").click();
    await this.fill({ [name]: value });
    await this.page.keyboard.press("Escape");
  }

  async fillSettings(settings: Settings): Promise<void> {
    await this.fill({ ...settings });
    await this.dialog.locator("[type=submit]").click();
  }

  /** Writes in the only chat on view. */
  async say(text: string): Promise<void> {
    const field = this.page.locator(".chat-form input");
    await field.fill(text);
    await field.press("Enter");
  }

  private async fill(fields: Record<string, string | number | boolean>): Promise<void> {
    for (const [name, value] of Object.entries(fields)) {
      const field = this.dialog.locator(`[name="${name}"]`);
      if (typeof value === "boolean") await field.setChecked(value);
      else if (typeof value === "number") await field.fill(String(value));
      else await field.selectOption(value);
    }
  }

  /** The table that this player came to last. */
  async currentTable(): Promise<Table> {
    await expect(this.room).toHaveAttribute("data-view", /^\d+$/);
    return new Table(this, Number(await this.room.getAttribute("data-view")));
  }

  /** The table at which an event seats the player. Its banner can come while the last game is still in front. */
  async nextTable(): Promise<Table> {
    await expect(this.page.locator("[data-table][data-status=waiting]")).toBeVisible();
    return this.currentTable();
  }

  /** Opens a table and sits down at it. */
  async openTable(settings: Settings = {}): Promise<Table> {
    await this.showLobby();
    await this.button("New table").click();
    await this.fillSettings(settings);
    const table = await this.currentTable();
    await expect(table.seat(this.nick)).toBeVisible();
    return table;
  }

  /** Joins a table from the lobby, without sitting down. */
  async join(number: number): Promise<Table> {
    await this.showLobby();
    await this.button(`Join table ${number}`).click();
    const table = new Table(this, number);
    await expect(table.root).toBeVisible();
    return table;
  }
}

/** Has both press Start, and returns their views with the opener's first. */
export async function begin(a: Table, b: Table): Promise<[Table, Table]> {
  for (const table of [a, b]) await table.button(/^(Start|Rematch)$/).click();
  for (const table of [a, b]) await table.expectStatus("playing");
  return (await a.root.getAttribute("data-turn")) === a.player.nick ? [a, b] : [b, a];
}

/** Seats two players at a new table and starts a game. The opener's view comes first. */
export async function startGame(host: Player, guest: Player, settings: Settings = {}): Promise<[Table, Table]> {
  const hosts = await host.openTable(settings);
  const guests = await guest.join(hosts.number);
  await guests.button("Sit down").click();
  return begin(hosts, guests);
}
