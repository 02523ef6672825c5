import { expect, expectAccessible, PASSWORD, PHONE, type Player, type Settings, type Table, test } from "./harness";

const FRIENDLY = { game: "gomoku", opening: "none", rated: false };

async function challenge(from: Player, to: Player, settings: Settings): Promise<void> {
  await from.page.goto(`/players/${to.nick}`);
  await from.page.getByRole("link", { name: "Challenge" }).click();
  await from.dialog.locator("[name=days]").selectOption("3");
  await from.fillSettings(settings);
  await expect(from.toasts).toContainText("has been challenged");
  await from.page.goto("/rules");
}

async function accept(player: Player): Promise<Table> {
  await player.page.goto("/");
  await player.button("Accept").click();
  return player.currentTable();
}

/** Begins a game by days, and gives both players' views of it with the opener's first. */
async function beginByDays(a: Player, b: Player, settings: Settings = FRIENDLY): Promise<[Table, Table]> {
  await challenge(a, b, settings);
  const bs = await accept(b);
  const as = await (await a.enter(b.page.url())).currentTable();
  return (await as.root.getAttribute("data-turn")) === a.nick ? [as, bs] : [bs, as];
}

/** On a phone, the first tap only shows the stone. */
async function tapTwice(player: Player, point: string): Promise<void> {
  const cell = player.dialog.locator(`[data-point="${point}"]`);
  await cell.tap();
  await cell.tap();
  await expect(player.dialog.locator(`.piece-placed[data-at="${point}"]`)).toBeVisible();
}

test("two members who are never online together play a rated Taraguchi game across a restart", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [ann, bob] = await Promise.all([people.account("ann", PHONE), people.account("bob", PHONE)]);
  await challenge(ann, bob, { game: "renju", opening: "taraguchi-10", rated: true });
  const opener = await (await accept(bob)).root.getAttribute("data-turn");
  await bob.page.goto("/rules");
  const [one, two] = opener === ann.nick ? [ann, bob] : [bob, ann];

  /** Comes by the front page, acts, and goes. */
  async function turn(player: Player, act: (table: Table) => Promise<void>) {
    await player.page.goto("/");
    await player.page.locator("#desk").getByRole("link", { name: "Open" }).click();
    const table = await player.currentTable();
    await expect(table.seat(player.nick).getByRole("timer")).toHaveText(/^(2d 23h|3d 0h)$/);
    await act(table);
    await player.page.goto("/rules");
  }
  const keepAndPlay = (colour: string, point: string) => async (table: Table) => {
    await table.choose(colour);
    await table.play(point);
  };
  await turn(one, (table) => table.play("h8"));
  await turn(two, keepAndPlay("White", "h9"));
  await turn(one, keepAndPlay("Black", "i8"));
  await turn(two, keepAndPlay("White", "i9"));
  await hall.kill();
  await hall.restart();
  await turn(one, keepAndPlay("Black", "j8"));
  await turn(two, keepAndPlay("White", "a1"));
  await turn(one, (table) => table.play("k8"));
  await turn(two, (table) => table.play("a2"));
  await turn(one, async (table) => {
    await table.play("l8");
    await expect(table.guide).toHaveText(/^You win\./);
    await expect(table.seat(one.nick)).toContainText("+16");
    await expect(table.button("Rematch")).toBeHidden();
  });

  await two.page.goto("/notices");
  await two.page
    .getByRole("main")
    .getByRole("link", { name: `You lost your game with ${one.nick}` })
    .click();
  await expect(two.page).toHaveURL(/\/games\/\w+/);
  await two.page.goto("/ladders/renju-days");
  await expect(two.page.getByRole("row", { name: one.nick })).toContainText("1216");
});

test("conditional moves are entered, seen, removed and played by touch", async ({ people }) => {
  const [one, two] = await beginByDays(await people.account("ann", PHONE), await people.account("bob", PHONE));
  const { player } = one;
  const saved = player.dialog.locator(".plan-saved li");
  async function enter(line: string) {
    for (const point of line.split(" ")) await tapTwice(player, point);
    await player.button("Save").tap();
  }
  await expect(one.button("Plan")).toBeDisabled();
  await one.play("h8");
  await one.button("Plan").tap();
  await enter("h9 i8 j9 j8");
  await expect(saved).toHaveText(["h9 → i8 → j9 → j8"]);
  await enter("g7 g8");
  await expect(saved).toHaveCount(2);
  await enter("h9 a1");
  await expect(player.dialog).toContainText("A saved line has another reply");
  await expectAccessible(player.page);

  await player.page.reload();
  await one.button("Plan (2)").tap();
  await player.button("g7 → g8").tap();
  await expect(player.dialog.locator(".piece-placed")).toHaveCount(3);
  await player.button("Delete: g7 → g8").tap();
  await expect(saved).toHaveCount(1);

  await two.play("h9");
  await expect(two.stone("i8")).toBeVisible();
  await expect(saved).toHaveText(["j9 → j8"]);
  await two.play("a1");
  await expect(player.dialog, "the surprise is not hidden behind the plan").toBeHidden();
  await one.expectTurn();
});

test("a conditional line leads through an opening's choices", async ({ people }) => {
  const settings = { game: "renju", opening: "taraguchi-10", rated: true };
  const [one, two] = await beginByDays(
    await people.account("ann", PHONE),
    await people.account("bob", PHONE),
    settings,
  );
  const { player } = one;
  await one.play("h8");
  await one.button("Plan").tap();
  await player.dialog.getByRole("button", { name: "Black" }).tap();
  await expect(player.dialog).toContainText("Place stone 2 (White)");
  await tapTwice(player, "h9");
  await player.button("Save").tap();
  await expect(player.dialog.locator(".plan-saved li")).toHaveText(["Black → h9"]);
  await two.choose("Black");
  await expect(two.stone("h9")).toBeVisible();
});

test("notes, chat and an unsent move outlast a restart, and closing the table costs nothing", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [one, two] = await beginByDays(await people.account("ann"), await people.account("bob"));
  const { player } = one;
  const address = player.page.url();
  const notes = player.dialog.getByRole("textbox");
  await one.button("Notes").click();
  await notes.fill("Try <b>j9</b>\nnext");
  await player.page.reload();
  await one.button("Notes").click();
  await player.button("Save").click();
  await expect(player.dialog).toBeHidden();
  await one.button("Chat").click();
  await player.say("Good luck");
  await expect(player.chat).toContainText("Good luck");
  await two.button("Close for now").click();
  await expect(two.player.room).toHaveAttribute("data-view", "lobby");
  await expect(two.player.page).not.toHaveURL(/visit/);

  await hall.kill();
  await one.point("h8").click();
  await hall.restart();
  await expect(one.stone("h8")).toBeVisible();
  await expect(player.toasts).toBeEmpty();
  await one.button("Notes").click();
  await expect(notes).toHaveValue("Try <b>j9</b>\nnext");
  await expect(player.dialog).not.toContainText("Not saved");

  await two.player.page.goto("/notices");
  await two.player.page
    .getByRole("main")
    .getByRole("link", { name: /your turn/i })
    .click();
  await two.expectTurn();
  await two.button("Chat").click();
  await expect(two.player.chat).toContainText("Good luck");
  await two.button("Notes").click();
  await expect(two.player.dialog.getByRole("textbox")).toBeEditable();
  await expect(two.player.dialog.getByRole("textbox")).toHaveValue("");

  const stranger = await (await (await people.visitor()).enter(address)).currentTable();
  await expect(stranger.stone("h8")).toBeVisible();
  await expect(stranger.root.getByRole("link", { name: "Log in" })).toBeVisible();
  await expect(stranger.button("Notes")).toBeHidden();
});

test("Next game goes through the games that wait, which take none of the four tables", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann", PHONE), people.account("bob")]);
  const games: number[] = [];
  for (let count = 0; count < 2; count++) {
    const [first] = await beginByDays(ann, bob);
    if (first.player === bob) await first.play("a1");
    games.push(first.number);
  }
  const second = await ann.currentTable();
  await second.play("h8");
  await ann.button("Next game (1)").tap();
  await expect(ann.room).toHaveAttribute("data-view", String(games[0]));
  await expect(ann.page.locator(".bar-table")).toHaveText([bob.nick]);
  await ann.page.reload();
  await expect(ann.room).toHaveAttribute("data-view", String(games[0]));
  await (await ann.currentTable()).play("h8");
  await expect(ann.button(/^Next game/)).toBeHidden();
  await expectAccessible(ann.page);

  for (let count = 0; count < 4; count++) await bob.openTable();
  await expect(bob.page.locator(".table")).toHaveCount(4);
});

test("a link finds its game from another room, and from one that is gone", async ({ people }) => {
  await people.moveToEmptyHall(["--room", "main", "--room", "attic"]);
  const [{ player, number }] = await beginByDays(await people.account("ann"), await people.account("bob"));
  const code = new URL(player.page.url()).searchParams.get("visit");
  for (const room of ["attic", "cellar"]) {
    await player.page.goto(`/play?room=${room}&visit=${code}`);
    await expect(player.room).toHaveAttribute("data-view", String(number));
  }
  await player.page.goto("/play?visit=longover");
  await expect(player.page, "a game that has no table any more").toHaveURL(/\/games\/longover$/);
});

test("a member plays the computer by days, and a guest is led to log in for a private game", async ({ people }) => {
  const ann = await (await people.account("ann", PHONE)).enter("/play?computer");
  await ann.dialog.locator("[name=clock]").selectOption({ label: "14 days a move" });
  await ann.fillSettings({ game: "gomoku", opening: "none" });
  await (await ann.currentTable()).play("h8");
  await expect(ann.page.locator(".piece-placed")).toHaveCount(2);
  await ann.page.goto("/");
  await expect(ann.page.locator("#desk")).toContainText("14 days a move");

  await ann.page.routeWebSocket(/./, (page) => {
    const hall = page.connectToServer();
    page.onMessage((stanza) => hall.send(String(stanza).replace("showFouls", "private")));
  });
  await ann.enter("/play?computer");
  await ann.fillSettings({});
  await expect(ann.page).toHaveURL(/visit=/);
  const elsewhere = await people.visitor(PHONE);
  await elsewhere.page.goto(ann.page.url());
  await expect(elsewhere.page).toHaveURL(/\/login\?next=/);
  await elsewhere.page.locator("main [name=nick]").fill(ann.nick);
  await elsewhere.page.locator("main [name=password]").fill(PASSWORD);
  await elsewhere.page.keyboard.press("Enter");
  await expect((await elsewhere.currentTable()).root).toHaveAttribute("data-turn", ann.nick);
});

test("the result of a game behind the lobby rings, until its player turns to it", async ({ people }) => {
  const [one, two] = await beginByDays(await people.account("ann", PHONE), await people.account("bob", PHONE));
  const { player } = one;
  const notices = async () => (await player.page.request.get("/api/v1/notices/unread")).json();
  await one.play("h8");
  await two.play("h9");
  await player.showLobby();
  const { unread } = await notices();
  await two.resign();
  await expect.poll(notices).toEqual({ unread: unread + 1 });
  await player.enter();
  const bell = player.page.locator("#bell-count");
  await expect(bell).toHaveText(String(unread + 1));
  await player.page.locator(".bar-table").click();
  await expect(bell).toHaveText(String(unread));
});

test("leave moves a deadline, is shown to the opponent, and can be ended", async ({ people }) => {
  const [one, two] = await beginByDays(await people.account("ann", PHONE), await people.account("bob", PHONE));
  const { page, nick } = one.player;
  await page.goto("/my/games");
  await page.getByRole("link", { name: "Take or end leave" }).click();
  await page.getByLabel("Number of days").fill("10");
  await expectAccessible(page);
  await one.player.button("Begin leave").click();
  await expect(page.getByRole("main")).toContainText("20 of 30");
  await expect(two.seat(nick)).toContainText(/On leave.*12d 23h/);
  await one.player.button("End leave now").click();
  await expect(page.getByRole("main")).toContainText("29 of 30");
  await expect(two.seat(nick).getByRole("timer")).toHaveText("2d 23h");
  await expect(two.seat(nick)).not.toContainText("On leave");
});
