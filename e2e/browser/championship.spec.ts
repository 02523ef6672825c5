import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import {
  begin,
  expect,
  expectAccessible,
  goBuild,
  type Hall,
  PASSWORD,
  PHONE,
  type Player,
  type Table,
  test,
} from "./harness";

const ZONE = "Europe/Prague";
const DAY_MS = 86_400_000;
const READ_CALENDAR = fileURLToPath(new URL("../../web/internal/events/testdata/read_calendar.py", import.meta.url));

const nickOf = (index: number) => `member${String(index + 1).padStart(3, "0")}`;
/** What Prague's clocks show, as a datetime-local field takes it. */
const inPrague = (ms: number) => new Date(ms).toLocaleString("sv", { timeZone: ZONE }).slice(0, 16).replace(" ", "T");

/** The evenings before and after summer time next begins; or ends, in the few days when no timetable reaches that far. */
function aroundTheChange() {
  const evening = (days: number) => {
    const [day, hour] = inPrague((Math.floor(Date.now() / DAY_MS) + days + 0.5) * DAY_MS).split("T");
    return { time: `${day}T18:00`, zone: hour === "14:00" ? "CEST" : "CET" };
  };
  const changes = Array.from({ length: 360 }, (_, day) => [evening(day + 2), evening(day + 3)]).filter(
    ([before, after]) => before.zone !== after.zone,
  );
  return changes.find(([before]) => before.zone === "CET") ?? changes[0];
}

/** Imports 400 members, the later the higher rated, and returns their links. */
function importMembers(hall: Hall): string[] {
  const file = join(hall.data, "members.csv");
  const rows = Array.from({ length: 400 }, (_, index) => `${nickOf(index)},${1500 + index}`);
  writeFileSync(file, ["nick,rating", ...rows].join("\r\n"));
  return hall.run(["import", "members", file]).match(/\/claim\/[\w-]+/g) ?? [];
}

/** Programs that play for the members; see e2e/standins. */
function hireStandIns(hall: Hall, nicks: string[]) {
  const program = goBuild(join(hall.data, "standins"), "./e2e/standins");
  const child = spawn(program, [hall.url, PASSWORD, ...nicks], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async enter(event: string) {
      child.stdin.write(`${event}\n`);
      expect((await answers.next()).value).toBe(event);
    },
    dismiss: () => child.kill(),
  };
}

/** Fills in what both events share, and leaves the form open. */
async function plan({ page }: Player, name: string, minutesAhead: number): Promise<void> {
  await page.goto("/events/new");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.locator("[name=starts]").fill(inPrague(Date.now() + minutesAhead * 60_000));
  await page.locator("[name=zone]").fill(ZONE);
  await page.getByLabel("Game and opening").selectOption("gomoku/none");
  await page.getByLabel("Seconds between rounds").fill("0");
}

async function create(organiser: Player): Promise<string> {
  await organiser.button("Create").click();
  await expect(organiser.page).toHaveURL(/\/events\/\d+$/);
  return organiser.page.url().replace(/.*\//, "");
}

async function hurry(organiser: Player): Promise<void> {
  await organiser.button("Start now").click();
  await organiser.dialog.getByRole("button", { name: "Start now" }).click();
}

async function start(organiser: Player, event: string): Promise<void> {
  await hurry(await organiser.enter(`/play?event=${event}`));
}

/** With no break, the table may be gone before it is seen to be over. */
async function resign({ player }: Table): Promise<void> {
  await player.button("Resign").click();
  await player.dialog.getByRole("button", { name: "Resign" }).click();
}

test.slow();

test("imported members play a Swiss qualifier and a knockout with a tied final", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const links = importMembers(hall);
  expect(links).toHaveLength(400);
  const champion = await people.visitor(PHONE);
  // The last to be claimed stays logged in.
  for (const link of links.slice(0, 12).reverse()) {
    await expect(
      await champion.page.request.post(link, { form: { password: PASSWORD, password2: PASSWORD } }),
    ).toBeOK();
  }
  const organiser = await people.account("secretary");
  const { page } = organiser;
  const stored = async (event: string) => (await page.request.get(`/api/v1/events/${event}`)).json();

  await plan(organiser, "Qualifier", 8);
  await page.locator("[name=rounds]").fill("4");
  await expect(page.getByLabel("Games a match")).toBeHidden();
  const qualifier = await create(organiser);
  const address = page.url();

  const evenings = aroundTheChange();
  await plan(organiser, "Championship", 10);
  await page.getByLabel("System").selectOption("knockout");
  await page.getByLabel("Most players").fill("8");
  await page.getByLabel("Seeded from").fill(address);
  await page.locator(".timetable summary").click();
  for (const [index, { time }] of evenings.entries()) await page.locator(`[name=round${index + 2}]`).fill(time);
  await expectAccessible(page);
  const final = await create(organiser);

  const input = await (await page.request.get(`/events/${final}/calendar.ics`)).body();
  const calendar = execFileSync("/usr/bin/python3", [READ_CALENDAR, ZONE], { input, encoding: "utf8" });
  const starts = JSON.parse(calendar).map(({ start }: { start: string }) => start);
  expect(starts.slice(1)).toEqual(evenings.map(({ time, zone }) => `${time.replace("T", " ")} ${zone}`));

  const standIns = hireStandIns(hall, [...Array(12).keys()].map(nickOf));
  try {
    await standIns.enter(qualifier);
    await standIns.enter(final);
    await start(organiser, qualifier);
    await expect(page.locator(".event")).toHaveAttribute("data-status", "finished", { timeout: 120_000 });

    // The organiser does not wait for the timetable's evenings.
    await start(organiser, final);
    await expect(page.locator(".event")).toHaveAttribute("data-round", "1");
    await hurry(organiser);
    await expect(page.locator(".event")).toHaveAttribute("data-round", "2");
    await expect(organiser.button("Start now")).toBeVisible();
    await champion.enter(`/play?event=${final}`);
    await expect(champion.page.locator(".event-banner", { hasText: "Championship" })).toContainText("You are through");
    await hurry(organiser);

    // Whoever opens wins, so only sudden death can part the finalists.
    for (const [index, phase] of ["", "", " (tie-break)", " (tie-break)", " (sudden death)"].entries()) {
      const seated = `Final, game ${index + 1}${phase}: you play`;
      await expect(champion.page.locator(".event-banners")).toContainText(seated);
      if (index === 2) {
        await champion.page.reload();
        await expect(champion.page.locator(".event-banners")).toContainText("The match stands 1 : 1.");
      }
      const table = await champion.nextTable();
      await table.button("Start").click();
      await table.expectStatus("playing");
      expect((await table.clock(champion.nick)) > 240).toBe(phase === "");
      if (index % 2 === 1) await resign(table);
      else {
        for (const at of ["h8", "i8"]) {
          await table.expectTurn();
          for (let tap = 0; tap < 2; tap++) await table.point(at).tap({ force: true });
          if (at === "h8") await expect(table.stone("h9")).toBeVisible();
        }
      }
    }
    await expect(champion.page.locator(".event-banner", { hasText: "Championship" })).toContainText("place: 1 of 8.");
  } finally {
    standIns.dismiss();
  }

  const [swiss, knockout] = await Promise.all([stored(qualifier), stored(final)]);
  type Row = { nick: string; place: number };
  const qualified = swiss.standings.map(({ nick }: Row) => nick);
  const firstRound = knockout.bracket[0].flatMap(({ players }: { players: string[] }) => players);
  expect(firstRound.map((nick: string) => qualified.indexOf(nick) + 1)).toEqual([1, 8, 4, 5, 2, 7, 3, 6]);
  expect(knockout.standings.map(({ place }: Row) => place)).toEqual([1, 2, 3, 4, 5, 5, 5, 5]);

  for (const reader of [champion, organiser]) {
    await reader.page.goto(`/events/${final}`);
    await expect(reader.page.locator(".cup-winner")).toHaveText(`Winner: ${nickOf(0)}`);
    await expectAccessible(reader.page);
  }
  const bracket = champion.page.locator(".cup");
  await expect(bracket.locator("h3")).toHaveText(["Quarter-final", "Semi-final", "Final", "Match for third place"]);
  await expect(bracket.getByRole("listitem").nth(6)).toContainText(`${nickOf(0)} (Seed 1) 3 wins the match`);
  const widths = await bracket.evaluate((card) =>
    [...card.querySelectorAll(".bracket-match")].map((match) => match.getBoundingClientRect().right),
  );
  expect(Math.max(...widths)).toBeLessThan(PHONE.viewport?.width ?? 0);
  await bracket.getByRole("link", { name: "game 5 (sudden death): 1" }).click();
  await expect(champion.page).toHaveURL(/\/games\//);
});

test("two people drop in to an arena, and later play a match by its deadline", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann"), people.account("bob", PHONE)]);
  const banner = (name: string) => bob.page.locator(".event-banner", { hasText: name });
  async function gather(name: string, format: string, field: string, value: string) {
    await plan(ann, name, 8);
    await ann.page.getByLabel("System").selectOption(format);
    await ann.page.getByLabel(field).fill(value);
    const event = await create(ann);
    for (const player of [ann, bob]) {
      await player.enter(`/play?event=${event}`);
      await player.button("Enter").click();
      await expect(player.button("Withdraw")).toBeVisible();
    }
    await start(ann, event);
    return event;
  }
  async function bobsGame() {
    const tables = await begin(await ann.nextTable(), await bob.nextTable());
    return tables.find(({ player }) => player === bob) as Table;
  }

  const arena = await gather("Blitz", "arena", "Minutes of pairing", "30");
  await expect(banner("Blitz")).toContainText(`You play ${ann.nick}.`);
  await resign(await bobsGame());
  const second = await bobsGame();
  await bob.button("Tournament").click();
  await bob.button("Take a break").click();
  await bob.button("Go to the table").click();
  await second.resign();
  await expect(ann.page.locator(".event-banner").getByRole("button", { name: "Take a break" })).toBeVisible();
  await ann.button("Tournament").click();
  await ann.button("Pair no more games").click();
  await ann.dialog.getByRole("button", { name: "Pair no more games" }).click();
  await expect(ann.page.locator(".event-banner")).toContainText("Your place: 1 of 2. Points: 2.");
  await bob.page.goto(`/events/${arena}`);
  await expect(bob.page.locator(".cup-winner")).toHaveText(`Winner: ${ann.nick}`);

  await gather("Autumn Cup", "knockout", "Days to play a match", "7");
  await expect(banner("Autumn Cup")).toContainText(`Final, game 1: you play ${ann.nick}. Begin by`);
  for (const game of [1, 2]) {
    await ann.page.locator(".event-banner").getByRole("button", { name: "Play" }).dblclick();
    await expect(banner(`game ${game}`)).toContainText("Your opponent is at the table.");
    await banner("Autumn Cup").getByRole("button", { name: "Play" }).click();
    await resign(await bobsGame());
  }
  await expect(banner("Autumn Cup")).toContainText("Your place: 2 of 2.");
});
