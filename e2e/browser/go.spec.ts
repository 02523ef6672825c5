import { alternate, expect, expectAccessible, PHONE, startGame, type Table, test } from "./harness";

const pass = (table: Table) =>
  table.decide(async () => {
    await table.button("Pass").click();
    await table.player.dialog.getByRole("button", { name: "Pass" }).click();
  });

test("two members play a ko, disagree about a group, play on and agree on the count", async ({ people }) => {
  const settings = { game: "go", size: "9", rated: true };
  const [black, white] = await startGame(...(await people.pair()), settings);
  await expect(black.point("i1")).toHaveAttribute("aria-label", "j1");
  await alternate(black, white, "d5 g5 e6 f6 e4 f4 f5 e5");
  await black.expectTurn();
  await black.point("f5").click();
  await expect(black.guide).toContainText("Ko: you may not take back at once.");
  await alternate(black, white, "e7 f7 f5 f3 e5 f8 e3 f2 e8 f9 e2 f1 e9 a1 e1");
  await pass(white);
  await pass(black);

  for (const table of [black, white]) await expect(table.guide).toContainText("Black 37, White 33.5. Mark the dead");
  await expect(black.point("a1")).toHaveAttribute("aria-label", "a1, white, dead, Black's territory");
  await expectAccessible(black.player.page);
  await black.button("Accept").click();
  await expect(white.guide).toContainText(`${black.player.nick} accepts.`);
  await white.point("a1").click();
  await black.player.page.reload();
  await expect(black.guide).toContainText(/Black 1, White 33.5. Mark the dead.*Without agreement in 2:\d\d/);
  await black.button("Play on").click();
  await expect(white.guide).toHaveText("Play goes on. Your move.");

  for (const at of ["a2", "b1"]) {
    await pass(white);
    await black.play(at);
  }
  await pass(white);
  await pass(black);
  await Promise.all([black, white].map((table) => table.button("Accept").click()));
  await expect(black.guide).toContainText("You win. Final count 35–33.5.");
  await expect(white.seat(black.player.nick)).toContainText("1216");

  const code = (await (await black.player.page.request.get(`/players/${black.player.nick}`)).text()).match(
    /\/games\/\w+/,
  );
  const { page } = black.player;
  await page.goto(code?.[0] ?? "");
  await expect(page.locator(".mark-black-territory")).toHaveCount(33);
  await expect(page.locator(".study-decision").nth(2)).toHaveText(`${white.player.nick}: marks a1 alive`);
  await page.locator('a[href^="/analysis/go"]').click();
  await page.getByRole("button", { name: "Engine" }).click();
  await expect(page.locator('.mark-white-territory[data-at="h5"]')).toBeVisible();
  await expectAccessible(page);
});

test("a guest on a phone finishes a handicap game against the computer", async ({ people }) => {
  test.slow();
  const guest = await (await people.visitor(PHONE)).enter("/play?computer");
  await guest.fillSettings({ level: "1", game: "go", size: "9", handicap: "4" });
  const table = await guest.currentTable();
  await expect(table.stones).toHaveCount(5);
  await expect(table.root.locator(".board")).toBeInViewport({ ratio: 1 });
  const empty = table.root.locator('[data-point$="5"]:not([aria-label*=","])').nth(3);
  await table.decide(async () => {
    await empty.tap();
    await empty.tap();
  });

  const over = table.root.and(guest.page.locator('[data-status="over"]'));
  const [accept, mayPass] = [table.button("Accept"), table.button("Pass").and(guest.page.locator(":enabled"))];
  for (;;) {
    await expect(over.or(accept).or(mayPass)).toBeVisible();
    if (!(await mayPass.isVisible())) break;
    await pass(table);
  }
  if (await accept.isVisible()) await accept.tap();
  await table.expectStatus("over");
  await expect(table.guide).toContainText(/Final count|You win/);
});

test("the lessons are tried on a board, and 19 lines fit a phone", async ({ people }) => {
  const guest = await people.visitor(PHONE);
  const { page } = guest;
  await page.goto("/rules/go");
  const ko = page.locator("#ko");
  for (const [at, outcome] of Object.entries({ f5: "Ko:", a1: "Not there.", b7: "Right." })) {
    await ko.locator(`[data-point="${at}"]`).tap();
    await expect(ko.getByRole("status")).toContainText(outcome);
  }
  await expectAccessible(page);

  await guest.enter("/play?computer");
  await guest.fillSettings({ level: "1", game: "go" });
  const table = await guest.currentTable();
  await table.expectTurn();
  await expect(table.root.locator(".board")).toBeInViewport({ ratio: 1 });
  await table.point("p16").tap();
  await expect(table.guide).toContainText("q16");
  await table.decide(() => table.root.getByRole("grid").press("Enter"));
  await expect(table.point("p16")).toHaveAttribute("aria-label", /^q16, black/);
  await expect(page.getByText("Black: q16.")).toBeAttached();
});

test("a phone's seat shows the whole count beside byo-yomi", async ({ people }, info) => {
  const [ann, bob] = await Promise.all([people.member("ann", PHONE), people.member("bob")]);
  const tables = await startGame(ann, bob, { game: "go", rated: true, periods: 5, period: 30 });
  for (const table of tables) await pass(table);
  const facts = ann.page.locator(".seat-facts").filter({ hasText: "6.5" });
  await expect(facts).toBeVisible();
  const room = await facts.evaluate(
    (element) => element.clientWidth / Number.parseFloat(getComputedStyle(element).fontSize),
  );
  expect(room, "ems, of which 133.5 takes three").toBeGreaterThan(3);
  await ann.page.screenshot({ path: info.outputPath("seat.png") });
});
