import { expect, expectAccessible, PHONE, test } from "./harness";

test.slow();

test("an invited field plays a round robin by days on phones, and has it in a calendar", async ({ people }) => {
  const ann = await people.account("ann", { ...PHONE, timezoneId: "Asia/Tokyo" });
  const bob = await people.account("bob", PHONE);
  const { page } = ann;

  await page.goto("/events/new");
  await page.getByLabel("Name", { exact: true }).fill("Winter Post");
  await page.getByLabel("Game and opening").selectOption("gomoku/none");
  await page.getByText("Timetable").click();
  await expect(page.locator("[data-round]:visible")).toHaveCount(4);
  await expectAccessible(page);
  await page.locator("[name=moveDays]").selectOption("3");
  await expect(page.locator("[name=format]")).toHaveValue("round-robin");
  await expect(page.getByLabel("Minutes each", { exact: true })).toBeHidden();
  await page.getByLabel("Description").fill("Three days a move.\nNo engines.");
  await page.getByLabel("Invited players").fill(bob.nick);
  await page.getByLabel("Repeat every week").check();
  await ann.button("Create").click();
  await expect(page.locator(".facts time")).toContainText("GMT+9");
  const address = new URL(page.url()).pathname;

  for (const player of [ann, bob]) {
    await player.page.goto(address);
    await player.button("Sign up in advance").click();
    await expect(player.button("Withdraw")).toBeVisible();
  }
  page.on("dialog", (question) => question.accept());
  await page.reload();
  await ann.button("Start now").click();
  await page.locator(".my-games").getByRole("link", { name: "Play" }).waitFor();
  await page.locator(".my-games").getByRole("link", { name: "Play" }).click();
  await ann.button("Resign").waitFor();
  await ann.button("Resign").click();
  await ann.dialog.getByRole("button", { name: "Resign" }).click();

  await expect(async () => {
    await bob.page.reload();
    await expect(bob.page.locator(".cross tr.mine b")).toHaveText("1", { timeout: 500 });
  }).toPass();

  await bob.page.goto("/calendar");
  await bob.button("Make a new address").click();
  const secret = await bob.page.locator("#mine input[readonly]").inputValue();
  await expectAccessible(bob.page);
  expect(await (await fetch(secret)).text()).toContain("SUMMARY:Winter Post\r\n");
});

test("a league by days is played from the front page", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann", PHONE), people.account("bob", PHONE)]);
  const { page } = ann;
  page.on("dialog", (question) => question.accept());
  await page.goto("/leagues/new");
  await page.getByLabel("Name", { exact: true }).fill("Postal League");
  await page.getByLabel("Game and opening").selectOption("gomoku/none");
  await page.locator("[name=moveDays]").selectOption("3");
  await page.getByLabel("Boards").fill("1");
  await page.getByLabel("Games a board").fill("1");
  await ann.button("Create").click();
  const league = new URL(page.url()).pathname;
  for (const captain of [ann, bob]) {
    await captain.page.goto(league);
    await captain.page.getByLabel("Team name").fill(`Team ${captain.nick}`);
    await captain.button("Enter the team").click();
  }
  await page.reload();
  await ann.button("Start the season").click();
  await ann.button("Start now").click();
  for (const captain of [ann, bob]) {
    await captain.page.goto(`${league}/matches/1`);
    await captain.page.locator("select[name=player]").selectOption({ label: captain.nick });
    await captain.button("Save the line-up").click();
  }
  await bob.page.locator(".fixtures").getByRole("link", { name: "Play" }).waitFor();
  await bob.page.locator(".fixtures").getByRole("link", { name: "Play" }).click();
  const bobs = await bob.currentTable();
  if ((await bobs.root.getAttribute("data-turn")) === bob.nick) await bobs.play("a1");

  await page.goto("/");
  await expect(page.locator("#desk").getByRole("link", { name: "Postal League" })).toHaveAttribute("href", league);
  await expect(page.locator("#desk")).toContainText("Under way");
  await page.locator("#desk").getByRole("link", { name: "Open" }).click();
  await (await ann.currentTable()).play("h8");
  await bobs.resign();
  await expect(async () => {
    await page.goto(league);
    await expect(page.locator("h1")).toContainText("Finished", { timeout: 500 });
  }).toPass();
  await expect(page.locator(".cross tbody th")).toHaveText([`Team ${ann.nick}`, `Team ${bob.nick}`]);
});
