import { alternate, expect, expectAccessible, type Hall, type People, PHONE, startGame, test } from "./harness";

async function staff(people: People, hall: Hall, role: string, options = {}) {
  const member = await people.account(role, options);
  expect(hall.run(["admin", "appoint", member.nick, role])).toContain(role);
  return member.page;
}

test("a report from the room leads to a mute and a ban, which the room obeys", async ({ people, hall }) => {
  const [ann, bob] = await people.pair();
  const page = await staff(people, hall, "moderator");
  await bob.say("you play like a <b>goat</b>");
  await expect(ann.chat).toContainText("goat");
  await ann.chat.getByRole("button", { name: bob.nick }).last().click();
  await ann.dialog.getByRole("button", { name: "Report to the moderators" }).click();
  await ann.dialog.getByLabel("What happened?").fill("He insults me");
  await ann.dialog.getByRole("button", { name: "Send the report" }).click();
  await expect(ann.toasts).toContainText("The moderators have your report");

  await page.goto("/admin/reports");
  const report = page.locator("article", { hasText: bob.nick });
  await expect(report).toContainText("you play like a <b>goat</b>");
  await report.getByRole("link", { name: bob.nick }).click();
  await expect(page.getByRole("link", { name: "127.0.0.1" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("form", { name: "Mute" }).getByLabel("Reason").fill("Insults");
  await page.getByRole("button", { name: "Mute" }).click();
  await expect(async () => {
    await bob.say("still here");
    await expect(bob.toasts).toContainText(/muted you.*Insults/s, { timeout: 1000 });
  }).toPass();

  await page.getByRole("form", { name: "Ban" }).getByLabel("Reason").fill("Again");
  await page.getByRole("button", { name: "Ban" }).click();
  await expect(bob.page.getByText("barred you from the hall")).toContainText("Again");

  await page.getByRole("button", { name: "Close the report" }).click();
  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("row", { name: bob.nick })).toHaveText([/Closed a report/, /Banned.*Again/s, /Muted/]);
});

test("an annulled game returns its points, and is gone from the charts", async ({ people }) => {
  // It is about noon in this zone, so the day cannot turn between two readings of today's count.
  const hoursAfterNoon = new Date().getUTCHours() - 12;
  const hall = await people.moveToEmptyHall([`--time-zone=Etc/GMT${hoursAfterNoon < 0 ? "" : "+"}${hoursAfterNoon}`]);
  const [ann, bob] = await people.pair();
  const [black, white] = await startGame(ann, bob, { game: "gomoku", opening: "none", rated: true });
  await alternate(black, white, "h8 h9");
  await white.resign();
  await black.expectStatus("over");
  const page = await staff(people, hall, "admin");
  const ratings = async () => (await (await page.request.get(`/api/v1/players/${black.player.nick}`)).json()).ratings;
  const ratedToday = async () => {
    await page.goto("/admin/statistics");
    return Number((await page.getByRole("img", { name: /^Rated games/ }).getAttribute("aria-label"))?.split(" ").pop());
  };
  expect(await ratings()).toHaveProperty("overall", 1216);
  const before = await ratedToday();
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "stats_games.csv" }).click();
  expect((await download).suggestedFilename()).toBe("stats_games.csv");

  await page.getByRole("link", { name: "Games", exact: true }).click();
  await page.getByLabel("Player", { exact: true }).fill(ann.nick);
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("checkbox").check();
  await page.getByLabel("Reason").fill("Arranged");
  await page.getByRole("button", { name: "Annul" }).click();
  await expect(page.getByRole("button", { name: "Reinstate the game" })).toBeVisible();
  expect(await ratings()).toEqual({});
  expect(await ratedToday()).toBe(before - 1);
});

test("an admin on a phone publishes news and appoints a moderator", async ({ people, hall }) => {
  const helper = await people.account("helper");
  const page = await staff(people, hall, "admin", PHONE);
  await page.goto("/admin/articles");
  await page.getByRole("link", { name: "Write news" }).click();
  await page.getByLabel("Title", { exact: true }).fill("Winter cup");
  await page.locator("[name=body]").fill("Entry is **free**.");
  await page.getByLabel("Published").check();
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.getByRole("region", { name: "Preview" }).locator("strong")).toHaveText("free");
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("link", { name: "Roles" }).click();
  await page.getByLabel("Player").fill(helper.nick);
  await page.getByRole("button", { name: "Appoint" }).click();
  await expect(page.getByRole("row", { name: helper.nick })).toContainText("Moderator");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  await helper.page.goto("/");
  await helper.page.getByRole("link", { name: "Winter cup" }).click();
  await expect(helper.page.locator("main")).toContainText("Entry is free.");
  await helper.page.goto("/admin/reports");
  await expect(helper.page.getByRole("link", { name: "Closed reports" })).toBeVisible();
});
