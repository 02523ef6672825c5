import { expect, expectAccessible, PHONE, PLAIN, startGame, test } from "./harness";

test("a seek outlives a reload, a restart and the computer, and is taken from the front page", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [ann, bob] = await Promise.all([people.member("ann", PHONE), people.account("bob", PHONE)]);
  await ann.button("Quick game").click();
  await ann.fillSettings({ game: "pente", minutes: 7 });
  await ann.page.locator(".seeking").getByRole("button", { name: "Cancel" }).click();
  await expect(ann.button("Quick game")).toBeVisible();

  await ann.page.goto("/");
  await ann.page.getByRole("link", { name: "Play now" }).click();
  const seeking = ann.page.locator(".seeking");
  await expect(seeking).toContainText(/Pente.*7 min · Rated/);
  await hall.restart();
  await ann.enter();
  await seeking.getByRole("button", { name: "Play the computer" }).click();
  await ann.fillSettings({});
  await ann.currentTable();

  await bob.page.goto("/");
  await bob.page.getByRole("link", { name: `Play with ${ann.nick}` }).click();
  await (await bob.currentTable()).expectStatus("playing");
  await expect(ann.room, "the new table is in front").toHaveAttribute("data-view", "2");
});

test("a live challenge waits for whichever of the two is away", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann"), people.account("bob", PHONE)]);
  await ann.page.goto(`/players/${bob.nick}`);
  await ann.page.getByRole("link", { name: "Challenge" }).click();
  await expect(ann.dialog.locator("[name=days]"), "by days, for somebody offline").toHaveValue("3");
  await ann.dialog.locator("[name=days]").selectOption("0");
  await ann.fillSettings({});
  await expect(ann.room).toContainText(`Waiting for ${bob.nick}`);
  await ann.page.goto("/rules");

  await bob.page.goto("/");
  await expectAccessible(bob.page);
  await bob.button("Accept").click();
  await expect(bob.toasts).toContainText("not ready just now");

  // A link from elsewhere begins no game unasked.
  const { received } = await (await ann.page.request.get("/api/v1/challenges")).json();
  await ann.enter(`/play?take=${received[0].code}`);
  const row = ann.page.locator(".offer-row", { hasText: `${bob.nick} has accepted` });
  await expect(row).toBeVisible();
  await expectAccessible(ann.page);
  await row.getByRole("button", { name: "Play" }).click();
  for (const player of [ann, bob]) await (await player.currentTable()).expectStatus("playing");
});

test("in the lobby a challenge is declined, and a seek by days is taken", async ({ people }) => {
  const [ann, bob] = await people.pair();
  await ann.page.locator(".player-row", { hasText: bob.nick }).click();
  await ann.button("Challenge").click();
  await ann.fillSettings({});
  await expect(bob.toasts).toContainText(`${ann.nick} challenges you`);
  await bob.button("Decline").click();
  await expect(ann.toasts).toContainText(`${bob.nick} has declined`);

  await ann.button("Quick game").click();
  await ann.dialog.locator("[name=days]").selectOption("14");
  await ann.fillSettings({});
  await expect(ann.room).toContainText("Waiting for anybody");
  await bob.button(`Play with ${ann.nick}`).click();
  await expect(ann.toasts).toContainText(`Your game with ${bob.nick} has begun`);
  await ann.page.goto("/my/games");
  await expect(ann.page.locator(".offers")).toContainText("14 days a move");
});

test("the front page follows a rated game in play, and leads to its table", async ({ people }) => {
  await people.moveToEmptyHall();
  const [one] = await startGame(...(await people.pair()), { ...PLAIN, rated: true });
  const visitor = await people.visitor(PHONE);
  const shown = visitor.page.locator("#shown-game");
  await visitor.page.goto("/");
  await one.play("h8");
  await expect(shown).toContainText(one.player.nick);
  await expect(shown.locator(".diagram .black")).toHaveCount(1);
  await shown.getByRole("link").first().click();
  await expect((await visitor.currentTable()).stone("h8")).toBeVisible();
});
