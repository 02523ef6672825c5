import AxeBuilder from "@axe-core/playwright";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import { isFirefox, mendInput, omitColourScheme } from "./bidi";
import { Hall } from "./hall";
import { PASSWORD, Player } from "./player";

export { expect } from "@playwright/test";
export { goBuild } from "./build";
export { setHidden, swipe, watchDevice } from "./device";
export { Hall, type Setup, startSetup } from "./hall";
export { hallElement, Network, Tap } from "./network";
export { begin, PASSWORD, Player, type Settings, startGame } from "./player";
export { alternate, Table } from "./table";

export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Friendly gomoku with no opening rule: the opener is Black, and every turn is one stone. */
export const PLAIN = { game: "gomoku", opening: "none", rated: false };

let signUps = 0;

/** Makes a nickname that no other test of this run has. */
export const uniqueNick = (name: string): string => `${name}${++signUps}`;

/** Brings people to a hall, each in a browser of their own. */
export class People {
  readonly faults: string[] = [];
  private readonly contexts: BrowserContext[] = [];
  private ownHall?: Hall;

  constructor(
    private readonly browser: Browser,
    /** The hall that the next person goes to. */
    public url: string,
  ) {}

  /** Starts a hall for this test alone: one that it may kill, or where no other test has left a game behind. */
  async moveToEmptyHall(flags: string[] = [], binary?: string): Promise<Hall> {
    this.ownHall = await Hall.start(flags, binary);
    this.url = this.ownHall.url;
    return this.ownHall;
  }

  /** Somebody on a blank page, not logged in. */
  async visitor(options: BrowserContextOptions = {}): Promise<Player> {
    const context = await this.browser.newContext({ baseURL: this.url, ...options });
    this.contexts.push(context);
    context.on("weberror", (error) => this.faults.push(String(error.error().stack)));
    context.on("console", (message) => {
      if (/Content.Security.Policy/.test(message.text())) this.faults.push(message.text());
    });
    if (isFirefox(this.browser)) context.on("page", mendInput);
    return new Player(await context.newPage());
  }

  /** A new member on a blank page. Their nickname is `name` and a number. */
  async account(name: string, options: BrowserContextOptions = {}): Promise<Player> {
    const player = await this.visitor(options);
    player.nick = uniqueNick(name);
    const data = { nick: player.nick, password: PASSWORD };
    await expect(await player.page.request.post("/api/v1/accounts", { data })).toBeOK();
    return player;
  }

  /** A new member in the playing room. */
  async member(name: string, options: BrowserContextOptions = {}): Promise<Player> {
    return (await this.account(name, options)).enter();
  }

  /** Two new members in the playing room. */
  pair(): Promise<[Player, Player]> {
    return Promise.all([this.member("ann"), this.member("bob")]);
  }

  /** A guest in the playing room. */
  async guest(options: BrowserContextOptions = {}): Promise<Player> {
    return (await this.visitor(options)).enter();
  }

  async dismiss(): Promise<void> {
    // Firefox stops a closing page's script wherever it is, which can look like an error.
    for (const context of this.contexts) context.removeAllListeners("weberror");
    await Promise.all(this.contexts.splice(0).map((context) => context.close()));
    await this.ownHall?.close();
  }
}

/**
 * Tests share one hall unless a file sets `test.use({ hallFlags })`. A script
 * error or a breach of the content security policy in any of `people` fails the test.
 */
export const test = base.extend<{ people: People }, { hallFlags: string[]; hall: Hall }>({
  hallFlags: [[], { option: true, scope: "worker" }],
  browser: async ({ browser }, use) => {
    if (isFirefox(browser)) omitColourScheme(browser);
    await use(browser);
  },
  hall: [
    async ({ hallFlags }, use) => {
      const hall = await Hall.start(hallFlags);
      await use(hall);
      await hall.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  baseURL: ({ hall }, use) => use(hall.url),
  people: async ({ browser, hall }, use) => {
    const people = new People(browser, hall.url);
    await use(people);
    await people.dismiss();
    expect(people.faults).toEqual([]);
  },
});

/** Fails on whatever axe-core calls serious or critical. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}
