import { expect, expectAccessible, PHONE, type Player, test } from "./harness";

test.slow();

/** A time so far ahead, as a datetime-local field takes it in UTC. */
const ahead = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString().slice(0, 16);

async function fillIn({ page }: Player, address: string, name: string): Promise<void> {
  await page.goto(address);
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Game and opening").selectOption("gomoku/none");
}

async function gather(players: Player[]): Promise<void> {
  const [organiser] = players;
  await organiser.page.locator("[name=starts]").fill(ahead(8));
  await organiser.page.locator("[name=zone]").fill("UTC");
  await organiser.button("Create").click();
  await expect(organiser.page).toHaveURL(/\/events\/\d+$/);
  const room = organiser.page.url().replace(/.*\//, "/play?event=");
  for (const player of players) {
    await player.enter(room);
    await player.button("Enter").click();
    await expect(player.button("Withdraw")).toBeVisible();
  }
  await organiser.button("Start now").click();
  await organiser.dialog.getByRole("button", { name: "Start now" }).click();
}

test("an arbiter moves a deadline, and a final is played ahead of its day", async ({ people }) => {
  const [ann, bob, cyd] = await Promise.all(["ann", "bob", "cyd"].map((name) => people.account(name, PHONE)));
  await fillIn(ann, "/events/new", "Spring Cup");
  await ann.page.getByLabel("System").selectOption("knockout");
  await ann.page.getByLabel("Days to play a match").fill("2");
  await ann.page.locator(".timetable summary").click();
  await ann.page.locator("[name=round2]").fill(ahead(3 * 24 * 60));
  await gather([ann, bob, cyd]);
  const banner = bob.page.locator(".event-banner");
  await expect(banner).toContainText(`you play ${cyd.nick}. Begin by`);
  const before = await banner.innerText();

  const secondTab = await bob.page.context().newPage();
  await secondTab.goto("/play");
  await expect(secondTab.locator(".event-banner")).toContainText(`you play ${cyd.nick}.`);
  await secondTab.close();

  await ann.button("Move a deadline").click();
  await ann.dialog.getByLabel("Days to add").selectOption("3");
  await expectAccessible(ann.page);
  await ann.dialog.getByRole("button", { name: "Save" }).click();
  await expect(banner).not.toHaveText(before, { useInnerText: true });

  await ann.button("Correct a result").click();
  await expect(ann.dialog.locator("[name=board]")).toContainText(bob.nick);
  await ann.dialog.locator("[name=outcome]").selectOption("+/-");
  await ann.dialog.locator("[type=submit]").click();
  await expect(banner).toContainText("You are through");
  await expect(bob.page.locator(".event time")).toBeVisible();
  await ann.button("Start now").click();
  await expect(ann.dialog).toContainText("Start before the announced time?");
  await ann.dialog.getByRole("button", { name: "Start now" }).click();
  await expect(banner).toContainText(`Final, game 1: you play ${ann.nick}.`);
});

test("captains in two zones agree when a board is played", async ({ people }) => {
  const ann = await people.account("ann", { ...PHONE, timezoneId: "Asia/Tokyo" });
  const bob = await people.account("bob", { ...PHONE, timezoneId: "UTC" });
  ann.page.on("dialog", (question) => question.accept());
  await fillIn(ann, "/leagues/new", "Far Apart");
  await ann.page.getByLabel("Boards").fill("1");
  await ann.button("Create").click();
  await expect(ann.page).toHaveURL(/\/leagues\/\d+$/);
  const league = new URL(ann.page.url()).pathname;
  for (const captain of [ann, bob]) {
    await captain.page.goto(league);
    await captain.page.getByLabel("Team name").fill(`Team ${captain.nick}`);
    await captain.button("Enter the team").click();
  }
  await ann.page.reload();
  await ann.button("Start the season").click();
  await ann.button("Start now").click();

  await bob.page.goto(`${league}/matches/1`);
  await bob.page.getByText("Agree when a board is played").click();
  await bob.page.locator("[name=at]").fill(`${ahead(2 * 24 * 60).slice(0, 10)}T09:30`);
  await bob.page.locator("[value=propose-time]").click();
  await expect(bob.page.locator(".match-boards .notice")).toContainText("9:30");
  await expect(bob.page.locator("[value=agree-time]")).toHaveCount(0);

  await ann.page.goto(`${league}/matches/1`);
  await ann.page.locator("[value=agree-time]").click();
  await expect(ann.page.locator(".board-time")).toContainText(/(18|6):30.*GMT\+9/);
  await expect(bob.page.locator(".board-time")).toContainText(/9:30.*UTC/);
});
