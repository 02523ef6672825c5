import { expect, expectAccessible, type Table, test } from "./harness";

async function idle(table: Table): Promise<boolean> {
  const ready = `[data-status="over"], [data-turn="${table.player.nick}"]`;
  await expect(table.root.and(table.player.page.locator(ready))).toBeVisible();
  return (await table.root.getAttribute("data-status")) !== "over";
}

test("a guest plays the computer to the end and reviews the game", async ({ people }) => {
  const guest = await (await people.visitor()).enter("/play?computer");
  await expect(guest.dialog).toContainText("Play the computer");
  await expectAccessible(guest.page);
  await guest.dialog.locator('[name="level"]').selectOption("5");
  await guest.fillSettings({});
  const table = await guest.currentTable();
  await expect(table.seat("Computer-5")).toBeVisible();

  await table.button("Hint").click();
  await expect(table.root.locator('.mark-hint[data-at="h8"]')).toBeVisible();
  await table.play("h8");
  await expect(table.stones).toHaveCount(2);
  await table.button("Take back").click();
  await expect(table.stones).toHaveCount(0);

  for (const at of "h8 a1 o15 a15 o1 a8 o8 h1 h15 a4 o4 a12 o12".split(" ")) {
    if ((await idle(table)) && !(await table.stone(at).count())) await table.play(at);
  }
  await table.expectStatus("over");

  const [page] = await Promise.all([guest.page.waitForEvent("popup"), table.button("Review").click()]);
  const losing = page.locator(".findings .losing-move");
  await expect(losing).toContainText(/Move (3, a1|5, o15), seems to have lost the game/, { timeout: 90_000 });
  const move = Number((await losing.innerText()).match(/Move (\d+)/)?.[1]);
  await losing.getByRole("button", { name: "Show the better move" }).click();
  await expect(page.getByRole("slider", { name: "Advantage by move" })).toHaveValue(String(move - 1));
  await expectAccessible(page);
});

test("the computer is offered after ten seconds of waiting", async ({ people }) => {
  const guest = await people.visitor();
  await guest.page.clock.install();
  await guest.enter();
  await guest.button("Quick game").click();
  await guest.fillSettings({ game: "pente", minutes: 77 });
  const seeking = guest.page.locator(".seeking");
  await expect(seeking).toBeVisible();
  await expect(seeking).not.toContainText("Play the computer");
  await guest.page.clock.runFor(10_000);
  await seeking.getByRole("button", { name: "Play the computer" }).click();
  await expect(guest.dialog.locator('[name="game"]')).toHaveValue("pente");
  await guest.dialog.locator('[name="side"]').selectOption("white");
  await guest.fillSettings({});
  await expect((await guest.currentTable()).stone("j10")).toBeVisible();
  await guest.showLobby();
  await expect(seeking, "the search goes on").toBeVisible();
});

test("a first-time guest gets the computer with one more tap", async ({ people }) => {
  const guest = await (await people.visitor()).enter("/play?quick=first");
  await guest.page.locator(".seeking").getByRole("button", { name: "Play the computer" }).click();
  await (await guest.currentTable()).expectTurn();
});

test("the analysis board gives a hint and plays the win out", async ({ people }) => {
  const { page } = await people.visitor();
  await page.goto("/analysis#game=gomoku&moves=h8a1i8a15j8o1&at=6");
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator(".mark-hint")).toHaveAttribute("data-at", /^[gk]8$/);
  await expect(page.getByText("It wins by force.")).toBeVisible();
  await page.getByRole("button", { name: "Show the win" }).click();
  await expect(page.locator(".piece-pending")).toHaveCount(3);
});

test("the computer is offered only the games that the catalogue gives it", async ({ people }) => {
  const guest = await people.visitor();
  await guest.page.route("/play?computer", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace(/(computer&#34;:\[)[^\]]*/, "$1&#34;pente&#34;"),
    });
  });
  await guest.enter("/play?computer");
  await expect(guest.dialog.locator("[name=game] option")).toHaveText(["Pente"]);
  await expect(guest.dialog.locator("[name=game]")).toHaveValue("pente");
});
