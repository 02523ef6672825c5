import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, expectAccessible, PHONE, startGame, test } from "./harness";

test("a member finds a bot in the lobby, plays it, and hears why it declines", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [ann, bob] = await Promise.all([people.account("ann", PHONE), people.member("bob", PHONE)]);
  await ann.page.goto("/account/bots");
  await ann.page.getByLabel("Nickname").fill("Golem");
  await ann.button("Create the bot").click();
  const key = await ann.page.locator("code.secret").innerText();
  const herna = process.env.HERNA_TEST_BINARY ?? "";
  const engine = ["--protocol", "gtp", "--engine", herna, "--", "engine", "--protocol", "gtp", "--nodes", "20"];
  const rules = ["--option", "size=9,13", "--option", "handicap=0", "--max-minutes", "20"];
  const bot = spawn(herna, ["bot", "--hall", hall.url, ...rules, ...engine], { env: { HERNA_KEY: key } });
  try {
    const row = bob.page.locator(".offer-row", { hasText: "Golem" });
    await expect(row).toContainText("Go");
    await expectAccessible(bob.page);
    await row.getByRole("button", { name: "Challenge Golem" }).click();
    await expect(bob.dialog.locator("[name=game] option")).toHaveText(["Go"]);
    await expect(bob.dialog.locator("[name=size] option")).toHaveCount(2);
    await expect(bob.dialog.locator("[name=rated]")).toHaveCount(0);
    await bob.dialog.locator("[name=minutes]").fill("30");
    await bob.button("Send the challenge").click();
    await expect(bob.dialog).toContainText("does not play with that clock");
    await bob.dialog.locator("[name=minutes]").fill("5");
    await bob.button("Send the challenge").dblclick();
    await (await bob.currentTable()).expectStatus("playing");
    await bob.page.reload();
    const table = await bob.currentTable();
    await table.play("a1");
    await table.expectTurn();

    await ann.page.goto("/players/Golem");
    await ann.page.getByRole("link", { name: "Challenge" }).click();
    await ann.button("Send the challenge").click();
    await expect(ann.toasts).toContainText("Golem has declined your challenge. It is busy");

    // A rated game puts the bot's table on hold.
    const sides = await startGame(bob, await ann.enter(), { game: "gomoku", rated: true });
    await bob.button(new RegExp(`^Table ${table.number}\\b`)).click();
    const point = (await table.stone("a2").count()) ? "b1" : "a2";
    await table.point(point).click({ force: true });
    await expect(table.guide).toHaveText("Finish your rated or event game before you play a bot.");
    await expect(table.guide).toBeInViewport({ ratio: 1 });
    await sides
      .find(({ player }) => player === ann)
      ?.button("Abort")
      .click();
    await table.play(point);

    await table.resign();
    await table.button("Settings").click();
    await bob.fillSettings({ minutes: 30 });
    await table.button("Start").click();
    await expect(bob.toasts).toContainText("Golem will not play at table 1. It does not play with that clock.");
  } finally {
    if (bot.kill()) await once(bot, "exit");
  }
  await expect(ann.page.locator(".offer-row", { hasText: "Golem" })).toHaveCount(0);
});
