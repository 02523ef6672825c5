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
