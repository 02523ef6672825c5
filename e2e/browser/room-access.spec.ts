import {
  begin,
  expect,
  expectAccessible,
  PHONE,
  type Player,
  setHidden,
  swipe,
  type Table,
  test,
  watchDevice,
} from "./harness";

function places(table: Table): Promise<{ left: number; top: number; right: number; bottom: number }[]> {
  return table.root
    .locator(".board, .clock, .actions")
    .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
}

test("a phone fits 19 lines, previews a tap, and never shifts", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann", PHONE), people.member("bob")]);
  const { page } = ann;
  await watchDevice(page);
  await ann.enter();
  await expect(page.locator(".lobby-column")).toHaveCount(1);
  await ann.button("Players").tap();
  await expect(page.locator(".lobby-column")).toContainText(bob.nick);
  await ann.button("Tables").tap();

  const anns = await ann.openTable({ game: "pente", opening: "none" });
  const fixed = await places(anns);
  expect(fixed).toHaveLength(4);
  expect(fixed[0].right - fixed[0].left).toBe(360);
  for (const { left, top, right, bottom } of fixed)
    expect(left >= 0 && top >= 0 && right <= 360 && bottom <= 640).toBe(true);
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([360, 640]);

  const bobs = await bob.join(anns.number);
  await bobs.button("Sit down").click();
  const [black] = await begin(anns, bobs);
  await black.play("j10");
  if (black === anns) await bobs.play("j11");
  await anns.expectTurn();
  const stones = await anns.stones.count();

  await anns.point("c3").tap();
  await anns.point("d4").tap();
  await expect(anns.root.locator(".piece-preview")).toHaveAttribute("data-at", "d4");
  // Both gestures begin on the previewed point, where a tap would play.
  const { x = 0, y = 0 } = (await anns.point("d4").boundingBox()) ?? {};
  const from = { x: x + 8, y: y + 8 };
  await swipe(page, [{ from, to: { x: x + 8, y: y - 52 } }]);
  await swipe(page, [
    { from, to: { x: x + 8, y: y + 10 } },
    { from: { x: x + 60, y: y - 60 }, to: { x: x + 58, y: y - 60 } },
  ]);
  await bobs.button("Draw").click();
  await expect(anns.button("Ignore")).toBeVisible();
  await expect(anns.stones).toHaveCount(stones);
  expect(await places(anns)).toEqual(fixed);
  await expectAccessible(page);
  await anns.button("No").tap();
  await anns.decide(() => anns.point("d4").tap());
  await expect(bobs.stone("d4")).toBeVisible();

  await anns.button("Moves, chat and people").tap();
  await anns.button("Chat").tap();
  await ann.say("from a phone");
  await expect(bob.chat).toContainText("from a phone");
  const field = await page.locator(".chat-form input").boundingBox();
  expect(field?.y, "the field is far above any keyboard").toBeLessThan(80);
  expect(await places(anns)).toEqual(fixed);

  await setHidden(page, true);
  await expect(bobs.seat(ann.nick)).toContainText("In background");
  await bobs.play("s19");
  await setHidden(page, false);
  await expect(bobs.seat(ann.nick)).not.toContainText("In background");
  await expect.poll(() => page.evaluate(() => window.device.wakeLocks)).toBe(1);
  await anns.play("a1");

  const second = await ann.openTable();
  await expect(anns.root).toHaveCount(0);
  await ann.button(`Table ${anns.number}`).tap();
  await expect(second.root).toHaveCount(0);
  await expect(anns.stone("s19")).toBeVisible();
});

/** Tabs to the control with a name, as somebody without a mouse would. */
async function tabTo({ page }: Player, name: RegExp): Promise<void> {
  for (let presses = 0; presses < 200; presses++) {
    const focused = await page.evaluate(() => {
      const element = document.activeElement;
      return element === document.body ? "" : (element?.ariaLabel ?? element?.textContent ?? "");
    });
    if (name.test(focused)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`the keyboard cannot reach ${name}`);
}

test("a whole game is played by keyboard and spoken", async ({ people }) => {
  const [ann, bob] = await people.pair();
  const { keyboard } = ann.page;
  const speech = ann.page.locator(".speech");
  const activate = async (name: RegExp) => {
    await expect(ann.button(name)).toBeEnabled();
    await tabTo(ann, name);
    await keyboard.press("Enter");
  };

  const bobs = await bob.openTable({ opening: "none" });
  await activate(new RegExp(`^Join table ${bobs.number}$`));
  const anns = await ann.currentTable();
  await activate(/^Sit down$/);
  await activate(/^Start$/);
  await bobs.button("Start").click();
  await anns.expectStatus("playing");
  const annOpens = (await anns.root.getAttribute("data-turn")) === ann.nick;
  if (!annOpens) await bobs.play("o15");

  await tabTo(ann, /^Board, 15 by 15/);
  const board = anns.root.getByRole("grid");
  for (const [index, at] of ["h8", "i8", "j8", "k8", "l8"].entries()) {
    await expect(board).toHaveAttribute("aria-activedescendant", (await anns.point(at).getAttribute("id")) ?? "");
    await anns.decide(() => keyboard.press("Enter"));
    await keyboard.press("ArrowRight");
    if (at === "l8") break;
    await bobs.play(`a${index + 1}`);
    await expect(speech).toContainText(`${annOpens ? "White" : "Black"}: a${index + 1}. Your move.`);
  }
  await expect(speech).toContainText("l8. You win. Five in a row.");
  await expectAccessible(ann.page);
});
