import { alternate, expect, PLAIN, startGame, test } from "./harness";

test("after a reload a finished game does not cover a live one", async ({ people }) => {
  const [ann, bob] = await people.pair();
  const playOut = async () => {
    const [black, white] = await startGame(ann, bob, PLAIN);
    await alternate(black, white, "h8 h9");
    await black.resign();
  };
  await playOut();
  const [, waiting] = await startGame(ann, bob, PLAIN);
  await playOut();

  const { page, room } = waiting.player;
  await page.reload();
  await expect(page.locator("[data-table][data-status=over]")).toHaveCount(2);
  await expect(room).toHaveAttribute("data-view", String(waiting.number));
});
