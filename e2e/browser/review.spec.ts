import { alternate, expect, expectAccessible, PHONE, PLAIN, startGame, test } from "./harness";

test("on a phone, a review says who missed a win, and plays it out where it can be seen", async ({ people }) => {
  const [black, white] = await startGame(...(await people.pair()), PLAIN);
  // Black has a four and a three at k8, and plays in a corner.
  await alternate(black, white, "h8 g8 i8 d3 j8 e3 k9 a15 k10 f3 o1 g3");
  await black.resign();
  const [replay] = await Promise.all([black.player.page.waitForEvent("popup"), black.button("Review").click()]);
  await replay.waitForURL(/\/games\//);
  const address = new URL(replay.url()).pathname;
  await replay.close();

  const { page } = await people.visitor(PHONE);
  await page.goto(address);
  const start = page.getByRole("button", { name: "Review the game" });
  await expect(start).toBeInViewport({ ratio: 1 });
  await start.tap();
  await expect(page.locator(".findings li").first()).toBeInViewport({ ratio: 1, timeout: 90_000 });
  await expect(page).toHaveURL(/#review$/);
  await page.reload();
  await expect(page.locator(".findings li").first()).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  const missed = page.locator(".missed-win", {
    hasText: `${black.player.nick}: Move 11, o1, missed a forced win that starts with k8.`,
  });
  await expect(missed.getByRole("img", { name: "Black" })).toBeVisible();
  await missed.getByRole("button", { name: "Show the win" }).click();
  await expect(page.locator(".piece-pending")).toHaveCount(5);
  await expect(page.locator(".study-board")).toBeInViewport({ ratio: 0.95 });
});
