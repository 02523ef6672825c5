import { alternate, begin, expect, expectAccessible, PHONE, setHidden, startGame, test, watchDevice } from "./harness";

test("a rated game gets no hints, farming is held, and a moderator disqualifies", async ({ people, hall }) => {
  const [ann, bob] = await Promise.all([people.account("ann"), people.account("bob")]);
  for (const player of [ann, bob]) {
    await watchDevice(player.page);
    await player.enter();
  }
  const moderator = await people.account("moderator", PHONE);
  hall.run(["admin", "appoint", moderator.nick, "moderator"]);
  const { page } = moderator;
  const ratings = async (nick: string) => (await (await page.request.get(`/api/v1/players/${nick}`)).json()).ratings;

  const [cheat, victim] = await startGame(ann, bob, { game: "gomoku", opening: "none", rated: true });
  const moves = "h8 i9 j8 i8 i7 g9 h9 h10";
  await alternate(cheat, victim, moves);
  const hint = await page.request.post("/api/v1/hints", { data: { game: "gomoku", moves: moves.split(" ") } });
  expect(await hint.json()).toEqual({ error: "position-in-play" });
  await cheat.expectTurn();
  await setHidden(cheat.player.page, true);
  await setHidden(cheat.player.page, false);
  await alternate(cheat, victim, "j6 k5");
  await victim.resign();

  for (let game = 0; game < 3; game++) {
    const [opener] = await begin(cheat, victim);
    await opener.play("h8");
    await victim.resign();
  }
  await expect(victim.guide).toContainText("The points wait for a moderator");
  expect(await ratings(victim.player.nick)).toHaveProperty("overall", 1184);
  await page.goto("/admin/held");
  await expectAccessible(page);
  const held = page.locator("section", { hasText: cheat.player.nick });
  await held.getByLabel("Reason").fill("Brothers");
  await held.getByRole("button", { name: "Release the points" }).click();
  await expect(held).toHaveCount(0);
  expect(await ratings(victim.player.nick)).toHaveProperty("overall", 1144);

  await page.goto(`/admin/players/${cheat.player.nick}`);
  await page.getByRole("link", { name: "Fair play" }).click();
  await page.getByRole("button", { name: "Make the report" }).click();
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole("cell").last()).toHaveText("1 / 2", { timeout: 1000 });
  }).toPass();
  await expectAccessible(page);

  await page.getByLabel("Reason").fill("An engine");
  await page.getByRole("checkbox").check();
  await page.getByRole("button", { name: "Disqualify" }).click();
  await expect(cheat.player.page.getByText("barred you from the hall")).toContainText("An engine");
  await expect.poll(() => ratings(victim.player.nick)).toEqual({});
});
