import { alternate, begin, expect, PHONE, PLAIN, startGame, test } from "./harness";

test("looking back hides no question or result, and a rematch is the same game between the same two", async ({
  people,
}) => {
  const [[ann, bob], cyd] = await Promise.all([people.pair(), people.guest()]);
  const [black, white] = await startGame(ann, bob, PLAIN);
  const [anns, bobs] = black.player === ann ? [black, white] : [white, black];
  const watched = await cyd.join(black.number);
  await alternate(black, white, "h8 a1 i8");

  for (const table of [black, watched]) await table.button("2 a1").click();
  await white.button("Draw").click();
  const question = `${white.player.nick} offers a draw.`;
  await expect(black.guide).toHaveText(question);
  await black.button("2 a1").click();
  await expect(black.guide).toHaveText(`${question} Looking at move 2 of 3.`);
  await black.button("No").click();
  await expect(white.guide).toHaveText("The draw was declined. Your move.");
  await white.play("a2");
  await expect(black.guide, "one's turn brings the game back").toHaveText("Your move.");
  await expect(watched.guide).toHaveText("Looking at move 2 of 4.");
  await watched.button("Back to the game").click();
  await expect(watched.stones).toHaveCount(4);

  await bobs.resign();
  for (const table of [white, watched]) await table.button("2 a1").click();
  await expect(watched.guide).toHaveText(`${ann.nick} wins. Resignation. Looking at move 2 of 4.`);
  await bobs.button("Rematch").click();
  await expect(anns.guide).toContainText(`You win. Resignation. ${bob.nick} asks for a rematch.`);
  await anns.button("Rematch").click();
  await white.play("h8");
  await expect(watched.stones).toHaveCount(1);

  await white.button("Take back").click();
  await black.button("Yes").click();
  await expect(white.stones).toHaveCount(0);
  await bobs.resign();
  await anns.button("Settings").click();
  await ann.fillSettings({ minutes: 3 });
  await expect(bobs.guide).toContainText(`New terms: Gomoku · 3 min · Friendly. Press Start to play ${ann.nick}.`);
  await expect(bobs.button("Rematch")).toHaveCount(0);

  await begin(anns, bobs);
  await bobs.button("+2 min").click();
  await anns.button("Yes").click();
  await bobs.button("Abort").click();
  await bobs.button("Stand up").click();
  await watched.button("Sit down").click();
  await expect(watched.guide).toHaveText(`Press Start to play ${ann.nick}.`);
  await expect(watched.button("Start")).toBeVisible();
  await expect(watched.seat(cyd.nick)).not.toHaveAttribute("data-colour");
  expect(await watched.clock(cyd.nick)).toBe(180);
});

test("a second press never lands on the button that takes the first one's place", async ({ people }) => {
  const [black, white] = await startGame(...(await people.pair()), PLAIN);
  const { page } = black.player;
  await white.button("+2 min").click();
  await black.button("Ignore").click({ trial: true });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await black.button("Ignore").click();
  await expect(black.button("Draw")).toBeVisible();
  await black.button("Abort").click({ force: true });
  await page.clock.resume();

  await black.play("h8");
  await black.button("Leave the table").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await white.play("a1");
  await expect(black.guide).toHaveText("Your move.");
  await expect(black.player.dialog).toHaveCount(0);
});

test("a finished game does not cover the tournament that a link leads to", async ({ people }) => {
  const [black] = await startGame(...(await people.pair()), PLAIN);
  await black.button("Abort").click();
  await black.expectStatus("over");
  await black.player.enter("/play?event=9999");
  await expect(black.player.button(`Table ${black.number}`)).toBeVisible();
  await expect(black.player.page.getByText("This tournament's room is not open.")).toBeVisible();
});

test("on a phone, the computer's table keeps its buttons and says what it waits for", async ({ people }) => {
  const guest = await (await people.visitor(PHONE)).enter("/play?computer");
  await guest.dialog.locator('[name="side"]').selectOption("white");
  await guest.fillSettings({ opening: "swap2" });
  const table = await guest.currentTable();
  await expect(table.button("Add two stones")).toBeVisible();
  for (const name of ["Hint", "Resign"]) await expect(table.button(name)).toBeInViewport({ ratio: 1 });
  const name = table.seat(guest.nick).locator(".person-nick");
  await name.evaluate((element) => (element.textContent += "888"));
  expect(await name.evaluate((element) => element.scrollWidth - element.clientWidth), "a guest's name is whole").toBe(
    0,
  );

  await table.choose("White");
  await table.point("a1").tap();
  await expect(table.guide).toHaveText("a1: choose it again to play.");
  await table.button("Draw").click();
  await table.root.getByRole("grid").press("Escape");
  await expect(table.guide).toContainText("The draw was declined.");
  await table.resign();
  await table.button("Settings").click();
  await guest.fillSettings({ opening: "none" });
  await expect(table.guide).toContainText("New terms: Gomoku · No clock · Friendly.");
});

test("the widest nickname leaves a phone's lobby its numbers", async ({ people }) => {
  const [wide, guest] = await Promise.all([people.member("WWWWWWWWWWWWWWWWW"), people.guest(PHONE)]);
  const [black, white] = await startGame(wide, await people.member("bob"), { opening: "none", rated: true });
  await black.play("h8");
  await white.resign();
  const rating = guest.page
    .locator(`[data-row="${black.number}"] .table-row-players > span`, { hasText: wide.nick })
    .locator(".muted");
  await expect(rating).toHaveText(/\d{4}/);
  const [number, join] = await Promise.all([
    rating.boundingBox(),
    guest.button(`Join table ${black.number}`).boundingBox(),
  ]);
  expect((number?.x ?? Infinity) + (number?.width ?? 0)).toBeLessThanOrEqual(join?.x ?? 0);
});
