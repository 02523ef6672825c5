import {
  alternate,
  begin,
  expect,
  expectAccessible,
  PLAIN,
  Player,
  startGame,
  Table,
  test,
  watchDevice,
} from "./harness";

test("the owner's settings cancel both Starts and keep out a low rating", async ({ people }) => {
  const [[ann, bob], cyd] = await Promise.all([people.pair(), people.member("cyd")]);
  const anns = await ann.openTable();
  const bobs = await bob.join(anns.number);
  await expect(bobs.root).toContainText(`Owner: ${ann.nick}`);
  await expect(bobs.button("Settings")).toHaveCount(0);
  await bobs.button("Sit down").click();
  await bobs.button("Start").click();
  await expect(anns.seat(bob.nick)).toContainText("Ready");

  await anns.button("Settings").click();
  await expectAccessible(ann.page);
  await ann.fillSettings({ opening: "pro", minutes: 999, increment: 5, noTakebacks: true, access: "1350" });
  await expect(bobs.root).toContainText("Gomoku · Pro · 999+5 · Rated · Rating 1350+ · No take-backs");
  await expect(anns.seat(bob.nick)).not.toContainText("Ready");
  await expect(bobs.seat(bob.nick)).toContainText("16:39:00");

  await bobs.button("Stand up").click();
  const cyds = await cyd.join(anns.number);
  await cyds.button("Sit down").click();
  await expect(cyds.guide).toContainText("below this table's minimum");
});

test("the board marks what matters, and its moves can be browsed in mid-game", async ({ people }) => {
  const [black, white] = await startGame(...(await people.pair()), PLAIN);
  await white.player.prefer("look", "paper");
  await black.point("h8").hover({ position: { x: 1, y: 1 } });
  await expect(black.root.locator(".board-point-name")).toHaveText("h8");
  await black.decide(() => black.point("h8").click({ position: { x: 1, y: 1 } }));
  await expect(white.point("h8")).toHaveAccessibleName("h8, cross, last move");
  await expect(black.point("h8")).toHaveAccessibleName("h8, black, last move");
  await alternate(white, black, "a1 i8 a2 j8 a3");

  await black.button("2 a1").click();
  await expect(black.stones).toHaveCount(2);
  await black.player.page.keyboard.press("ArrowRight");
  await expect(black.guide).toHaveText("Looking at move 3 of 6.");
  await black.point("o15").click();
  await expect(black.stones, "a click on the past returns to the game and plays nothing").toHaveCount(6);

  await alternate(black, white, "k8 a4");
  await black.player.prefer("confirm", "always");
  await black.expectTurn();
  await black.point("l8").click();
  await expect(black.root.locator(".piece-preview")).toHaveAttribute("data-at", "l8");
  await black.play("l8");
  await expect(white.root.locator(".board-line-win")).toHaveAttribute("points", "7,7 8,7 9,7 10,7 11,7");
  await white.player.page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(white.player.page);
  expect((await begin(black, white))[0]).toBe(white);
  await expect(black.stones).toHaveCount(0);
});

test("offers are answered Yes, No or Ignore, and clocks ignore the device's date", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.member("ann"), people.account("bob")]);
  await bob.page.clock.setSystemTime(new Date("2040-06-01"));
  const [black, white] = await startGame(ann, await bob.enter(), { ...PLAIN, increment: 60 });
  await alternate(black, white, "h8 h9 h10");
  await bob.page.clock.setSystemTime(new Date("1999-06-01"));
  await expect
    .poll(async () => {
      const [one, other] = await Promise.all([black.clock(white.player.nick), white.clock(white.player.nick)]);
      return one > 600 && one < 659 && Math.abs(one - other) <= 1;
    })
    .toBe(true);

  await black.button("Take back").click();
  await expect(white.guide).toHaveText(`${black.player.nick} asks to take a move back.`);
  await white.button("Yes").click();
  await black.expectTurn();
  await expect(white.stones).toHaveCount(2);
  expect(await white.clock(black.player.nick), "the increment goes back too").toBeLessThanOrEqual(660);

  await white.button("+2 min").click();
  await black.button("Yes").click();
  await expect.poll(() => black.clock(white.player.nick)).toBeGreaterThan(720);

  await white.button("Draw").click();
  await black.button("No").click();
  await white.button("Draw").click();
  await black.button("Ignore").click();
  await white.button("Draw").click();
  await expect(white.guide).toHaveText("That player does not accept this.");
  await black.button("Draw").click();
  await white.button("Yes").click();
  await expect(black.guide).toHaveText("Draw. By agreement.");
});

test("a game given up before the first stone has a winner, but no colours and no rating", async ({ people }) => {
  const [opener, chooser] = await startGame(...(await people.pair()), { opening: "swap2", rated: true });
  await chooser.button("Leave the table").click();
  await chooser.player.button("Leave").click();
  await expect(opener.guide).toHaveText("You win. Resignation. No stone was played, so ratings stay as they were.");
  await expect(opener.root.locator(".seat[data-colour]")).toHaveCount(0);
});

test("a rated game keeps spectators' chat back, and leaving it warns and then loses", async ({ people }) => {
  const [[ann, bob], cyd] = await Promise.all([people.pair(), people.guest()]);
  const [black, white] = await startGame(ann, bob, { opening: "none" });
  await black.play("h8");
  const watched = await cyd.join(black.number);
  await expect(bob.chat).toContainText(`${cyd.nick} came to the table.`);
  await cyd.say("play i9");
  await expect(cyd.chat).toContainText("play i9");
  await ann.say("good luck");
  for (const player of [bob, cyd]) await expect(player.chat).toContainText("good luck");
  await expect(bob.chat).not.toContainText("play i9");

  const [anns, bobs] = black.player === ann ? [black, white] : [white, black];
  await anns.button(/^People/).click();
  await expect(anns.button(`Kick ${cyd.nick}`)).toBeVisible();
  await expect(anns.button(`Kick ${bob.nick}`)).toHaveCount(0);
  await expect(anns.button("Give up my seat")).toHaveCount(0);

  await bobs.button("Leave the table").click();
  await expect(bob.dialog).toContainText("you lose this game");
  await bob.button("Leave").click();
  await expect(anns.guide).toHaveText("You win. Resignation.");

  await anns.button(`Kick ${cyd.nick}`).click();
  await ann.button("Kick").click();
  await expect(watched.root).toHaveCount(0);
  await cyd.button(`Join table ${black.number}`).click();
  await expect(cyd.toasts).toContainText("You were sent away from that table.");
  await anns.button("Chat").click();
  for (const line of ["play i9", `${bob.nick} left the table.`]) await expect(ann.chat).toContainText(line);
});

test("a friendly game's seat changes hands, and an absent player has a countdown", async ({ people }) => {
  const [[ann, bob], cyd] = await Promise.all([people.pair(), people.guest()]);
  const [black, white] = await startGame(ann, bob, PLAIN);
  await black.play("h8");
  const cyds = await cyd.join(black.number);
  await white.button(/^People/).click();
  await white.button("Give up my seat").click();
  await cyds.button("Sit down").click();
  await cyds.play("h9");
  await expect(black.stone("h9")).toHaveClass(/piece-white/);

  await cyd.page.close();
  await expect(black.seat(cyd.nick)).toContainText(/Away 1:5\d/);
});

test("players hear the game and spectators do not", async ({ people }) => {
  const [ann, bob, cyd] = await Promise.all([people.account("ann"), people.member("bob"), people.visitor()]);
  await ann.page.clock.install();
  for (const player of [ann, cyd]) await watchDevice(player.page);
  await Promise.all([ann.enter(), cyd.enter()]);
  const heard = ({ page }: Player) => page.evaluate(() => window.device.sounds.splice(0));

  const anns = await ann.openTable({ ...PLAIN, opening: "swap", minutes: 1 });
  const watched = await cyd.join(anns.number);
  const bobs = await bob.join(anns.number);
  await bobs.button("Sit down").click();
  await bobs.button("Start").click();
  await expect(anns.seat(bob.nick)).toContainText("Ready");
  await anns.button("Start").click();
  await anns.expectStatus("playing");
  expect(await heard(ann)).toEqual(["sit", "ready", "start"]);
  expect(await ann.page.evaluate(() => window.device.wakeLocks)).toBe(1);

  const opens = (await anns.root.getAttribute("data-turn")) === ann.nick;
  await (opens ? anns : bobs).play("h8 h9 h10");
  if (opens) await bobs.choose("Black");
  await anns.expectTurn();
  expect(await heard(ann)).toEqual(opens ? ["move"] : ["move", "move", "move"]);

  await ann.page.clock.fastForward(51_000);
  await expect.poll(() => heard(ann)).toEqual(["low"]);
  await bobs.resign();
  await Promise.all([anns.expectStatus("over"), watched.expectStatus("over")]);
  expect(await heard(ann)).toEqual(["end"]);
  expect(await ann.page.evaluate(() => window.device.tones)).toBeGreaterThan(0);
  expect(await ann.page.evaluate(() => window.device.wakeLocks)).toBe(0);
  expect(await heard(cyd)).toEqual([]);

  await ann.prefer("sound", false);
  await begin(bobs, anns);
  expect(await heard(ann)).toEqual([]);
});

test("one person plays four games at once, tiled as they like", async ({ people }) => {
  const [ann, bob] = await people.pair();
  const games: [Table, Table][] = [];
  for (let i = 0; i < 4; i++) games.push(await startGame(ann, bob, PLAIN));
  await ann.showLobby();
  await ann.button("New table").click();
  await ann.fillSettings({});
  await expect(ann.dialog).toContainText("as many tables as you may");
  await ann.button("Cancel").click();

  const anns = games.map(([{ number }]) => new Table(ann, number));
  const [first, second] = anns;
  await ann.button(new RegExp(`^Table ${first.number}\\b`)).click();
  for (const [black, white] of games) {
    await black.play("h8");
    if (white.player === bob) await white.play("h9");
  }
  await expect(ann.page).toHaveTitle(`● Your turn at table ${anns.map(({ number }) => number).join(", ")} · Herna`);
  await expect(ann.page.locator(".table-my-turn")).toHaveCount(4);
  for (const table of anns.slice(1)) await table.play("a1");
  await expect(ann.page).toHaveTitle(`● Your turn at table ${first.number} · Herna`);
  await expectAccessible(ann.page);

  const box = async ({ root }: Table) => (await root.boundingBox()) ?? { x: 0, width: 0 };
  const half = (await box(first)).width;
  await ann.page.getByRole("separator", { name: "Width" }).hover({ position: { x: 3, y: 100 } });
  await ann.page.mouse.down();
  await ann.page.mouse.move(half + 200, 200);
  await ann.page.mouse.up();
  await expect.poll(async () => Math.round((await box(first)).width)).toBe(half + 200);

  await first.root.getByRole("heading").dragTo(second.root.getByRole("heading"));
  await expect.poll(async () => (await box(second)).x).toBe(0);
  await second.button("Swap places with the next table").click();
  await expect.poll(async () => (await box(first)).x).toBe(0);

  const tiles = ann.page.locator("[data-table]");
  await second.button("Minimise").click();
  await expect(tiles).toHaveCount(3);
  await first.button("Maximise").click();
  await expect(tiles).toHaveCount(1);
  await first.button("Show all tables").click();
  await ann.button(`Table ${second.number}`).click();
  await expect(tiles).toHaveCount(4);
  await first.button("Full screen").click();
  await expect(first.root.and(ann.page.locator(":fullscreen"))).toBeVisible();
});

test("two tabs of one account are one player", async ({ people }) => {
  const [ann, bob] = await people.pair();
  const otherTab = new Player(await ann.page.context().newPage());
  await otherTab.enter();
  const anns = await ann.openTable(PLAIN);
  const twin = new Table(otherTab, anns.number);
  await expect(twin.seat(ann.nick)).toHaveCount(1);
  await expect(twin.button("Sit down"), "it cannot take the other seat").toHaveCount(0);

  const bobs = await bob.join(anns.number);
  await bobs.button("Sit down").click();
  if ((await begin(anns, bobs))[0] === bobs) await bobs.play("a1");
  await Promise.all([anns.expectTurn(), twin.expectTurn()]);
  const before = await anns.stones.count();
  await Promise.all([anns.point("h8").dispatchEvent("click"), twin.point("h9").dispatchEvent("click")]);
  await bobs.play("o15");
  for (const table of [anns, twin, bobs]) {
    await expect(table.stone("o15")).toBeVisible();
    await expect(table.root.locator(".piece:not(.piece-ghost)")).toHaveCount(before + 2);
  }

  await otherTab.page.close();
  await alternate(anns, bobs, "c3 c4");
  await expect(bobs.seat(ann.nick)).not.toContainText("Away");
});
