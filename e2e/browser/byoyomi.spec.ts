import { begin, expect, expectAccessible, PHONE, PLAIN, type Player, test, watchDevice } from "./harness";

const counted = async ({ page }: Player) =>
  (await page.evaluate(() => window.device.sounds)).filter((sound) => ["period", "count", "hurry"].includes(sound));

test("byo-yomi shows its periods and counts aloud, unless that is switched off", async ({ people }, info) => {
  const [ann, bob] = await Promise.all([people.member("ann", PHONE), people.member("bob")]);
  for (const { page } of [ann, bob]) {
    await watchDevice(page);
    await page.reload();
  }
  await ann.prefer("confirm", "never");
  await bob.prefer("countdown", false);
  const anns = await ann.openTable({ ...PLAIN, periods: 3, period: 5, minutes: 0 });
  const bobs = await bob.join(anns.number);
  await bobs.button("Sit down").click();
  const [first, second] = await begin(anns, bobs);
  for (const [table, point] of [
    [first, "h8"],
    [second, "a1"],
  ] as const) {
    const periods = anns.seat(table.player.nick).locator(".clock-periods");
    await expect(periods).toHaveText("2×5 s");
    await table.play(point);
  }
  await expect(anns.seat(second.player.nick).getByRole("timer")).toContainText("0:05.0");
  await ann.page.screenshot({ path: info.outputPath("byoyomi.png") });
  expect((await counted(ann)).slice(0, 4)).toEqual(["hurry", "hurry", "hurry", "period"]);
  expect(await counted(bob)).toEqual([]);
  await expect(bob.page.getByText("Byo-yomi periods left: 2.")).toBeAttached();
  await expectAccessible(ann.page);
});
