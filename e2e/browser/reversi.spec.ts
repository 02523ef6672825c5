import { readFile } from "node:fs/promises";
import { alternate, expect, expectAccessible, PHONE, startGame, type Table, test, watchDevice } from "./harness";

const legal = (table: Table) => table.root.locator(".mark-open");

test("two members play a rated game with a forced pass, across a restart", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [black, white] = await startGame(...(await people.pair()), { game: "reversi", opening: "none", rated: true });
  const { page, nick } = black.player;
  await expect(black.root.locator("[data-point]").first()).toHaveAttribute("data-point", "a1");
  await expect(black.point("d4")).toHaveAttribute("aria-label", "d4, white");
  await expect(black.point("f5")).toHaveAttribute("aria-label", "f5, legal move");
  await expect(legal(black)).toHaveCount(4);
  await black.point("a1").click();
  await expect(black.guide).toHaveText("A move must turn at least one disc.");

  // The click has put the cursor on a1.
  await black.decide(async () => {
    await black.root.getByRole("grid").focus();
    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"])
      await page.keyboard.press(key);
  });
  await expect(white.stone("d4")).toHaveClass(/piece-black/);
  await expect(white.player.page.getByText("Black: c4. Turned: d4.")).toBeAttached();
  await expect(white.stone("d4").locator(".disc-face")).toHaveCSS("animation-name", "none");
  await white.player.page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(white.stone("d4").locator(".disc-face")).toHaveCSS("animation-name", "disc-up");

  await watchDevice(white.player.page);
  await white.player.page.reload();
  await alternate(white, black, "e3 f2 c6 e6 f3 g3 b3 a2 g2 h1");
  await expect(black.guide).toHaveText("White has no move and passes. Your move.");
  await expect.poll(() => white.player.page.evaluate(() => window.device.sounds.at(-1))).toBe("pass");
  await hall.kill();
  await expect(black.guide).toHaveText("Connection lost. Reconnecting…");
  await hall.restart();
  await white.player.page.reload();
  await expect(white.guide).toContainText(`White has no move and passes. ${nick} to move.`);
  await expect(white.seat(white.player.nick).locator(".seat-discs")).toHaveText("1 disc");
  await black.player.expectOnline();
  await expectAccessible(page);

  await black.play("b7");
  await expect(black.guide).toContainText("You win. Final count 64–0.");
  await expect(white.seat(nick)).toContainText("1216");
  await white.player.page.setViewportSize({ width: 360, height: 700 });
  await expect(white.seat(nick).getByText("+16")).toBeInViewport({ ratio: 1 });
  for (const [{ player }, reversi] of [[black, 1216] as const, [white, 1184] as const]) {
    const { ratings } = await (await page.request.get(`/api/v1/players/${player.nick}`)).json();
    expect(ratings).toEqual({ reversi });
  }
  await black.player.showLobby();
  await page.locator("[name=players]").selectOption({ label: "Reversi" });
  await expect(page.locator(".player-rating")).toHaveText(["1216", "1184"]);
  await page.goto("/");
  await expect(page.locator(".card", { has: page.getByRole("heading", { name: "Reversi" }) })).toContainText(nick);
});

test("a guest on a phone plays the computer and reviews the game", async ({ people }) => {
  test.slow();
  const guest = await (await people.visitor(PHONE)).enter("/play?computer");
  await guest.fillSettings({ game: "reversi", opening: "balanced" });
  const table = await guest.currentTable();
  await expect(table.stones).toHaveCount(12);
  await expect(table.button("Abort")).toBeVisible();
  await expect(table.root.locator(".board")).toBeInViewport({ ratio: 1 });

  const over = table.root.and(guest.page.locator('[data-status="over"]'));
  for (;;) {
    await expect(over.or(legal(table).first())).toBeVisible();
    if (await over.isVisible()) break;
    const square = table.point((await legal(table).first().getAttribute("data-at")) ?? "");
    await table.decide(async () => {
      await square.tap();
      await square.tap();
    });
  }
  await expect(table.guide).toContainText(/Final count \d+–\d+\./);
  const [black = 0, white = 0] = (await table.guide.innerText()).match(/(\d+)–(\d+)/)?.slice(1) ?? [];

  const [page] = await Promise.all([guest.page.waitForEvent("popup"), table.button("Review").click()]);
  const finding = page.locator(".findings .losing-move").first();
  await expect(finding).toContainText(/lost (about|exactly) \d+ discs/, { timeout: 90_000 });
  const lead = +black - +white;
  await expect(page.locator(".graph figcaption")).toContainText(
    `Black ${lead > 0 ? "+" : lead < 0 ? "−" : ""}${Math.abs(lead)}`,
  );
  await expect(page.locator(".study-loss").first()).toHaveText(/−\d/);
  await expect(page.locator(".study-decision").first()).toContainText("Drawn opening:");
  await finding.getByRole("button", { name: "Show the better move" }).tap();
  await expect(page.locator(".piece-pending").first()).toBeVisible();
  await expectAccessible(page);
});

test("the analysis board keeps variations, values moves and opens a transcript", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  const square = (at: string) => page.locator(`[data-point="${at}"]`);
  await page.goto("/rules/reversi");
  await expectAccessible(page);
  await page.getByRole("link", { name: "A disc turns" }).tap();
  await expect(square("d6")).toHaveAttribute("aria-label", "d6, legal move");
  await square("d6").tap();
  await expect(square("d5")).toHaveAttribute("aria-label", "d5, white");
  await page.getByRole("button", { name: "1 f5" }).tap();
  await square("f6").tap();
  await expect(page).toHaveURL(/#game=reversi&moves=f5d6_1_f6&path=0.1$/);
  await page.reload();
  await page.getByRole("button", { name: "1 f5" }).tap();
  await expect(page.locator(".study-variations button")).toHaveText(["A: d6", "B: f6"]);
  await page.getByRole("button", { name: "Engine" }).tap();
  await expect(page.locator(".mark-good, .mark-note")).toHaveText([/\d/, /\d/, /\d/]);
  await expect(page.locator(".study-candidate")).toHaveCount(3);
  await expectAccessible(page);

  await page.getByLabel("Text of a record").fill("1. C4 E3 2. F2 C6 3. E6 F3 4. G3 B3 5. A2 G2 6. H1");
  await page.getByRole("button", { name: "Open this text" }).tap();
  await expect(page.locator(".study-status")).toContainText("White has no move and passes.");
  await square("b7").tap();
  await expect(page.locator(".study-status")).toContainText("Black wins · Final count 64–0");
  await page.goBack();
  await expect(page.locator(".study-variations button")).toHaveText(["A: d6", "B: f6"]);
});

test("the analysis board keeps a file's names, comments and set-up position", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  const comment = page.getByLabel("Comment on this position");
  await page.goto("/analysis/reversi");
  await page.getByLabel("Text of a record").fill("(;GM[2]PB[Ann]PW[Bob]AW[aa][ah]AB[ba][bh]PL[W];W[ca]C[the top])");
  await page.getByRole("button", { name: "Open this text" }).tap();
  await expect(comment).toHaveValue("the top");
  await page.keyboard.press("Home");
  await page.getByLabel("c8, legal move").tap();
  await expect(page.locator(".study-move")).toHaveText(["c8", "pass"]);
  await comment.pressSequentially("the bottom & more");
  await expect(page).toHaveURL(/more/);
  await page.reload();
  await expect(comment).toHaveValue("the bottom & more");
  await expect(page.locator(".study-about")).toHaveText("Ann – Bob");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "SGF" }).tap(),
  ]);
  const file = await readFile(await download.path(), "utf8");
  expect(file).toContain("PB[Ann]PW[Bob]AB[ba][bh]AW[aa][ah]");
  expect(file).toContain("(;W[ca];B[]C[the top])(;W[ch];B[]C[the bottom & more])");
  await page.getByRole("button", { name: "GGF" }).tap();
  await expect(page.getByRole("alert")).toContainText("leaves out: variations, comments.");
  await expectAccessible(page);
});
