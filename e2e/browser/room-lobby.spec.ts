import { gzipSync } from "node:zlib";
import { expect, expectAccessible, hallElement, PHONE, PLAIN, type Player, startGame, Tap, test } from "./harness";

const rowOf = (viewer: Player, { nick }: Player) => viewer.page.locator(".player-row", { hasText: nick });

async function pick(viewer: Player, other: Player, item: string | RegExp): Promise<void> {
  await rowOf(viewer, other).click();
  await viewer.dialog.getByRole("button", { name: item }).click();
}

test("the lobby lists, sorts and searches tables and players", async ({ people }) => {
  const [ann, bob, cyd] = await Promise.all([people.account("ann"), people.member("bob"), people.member("cyd")]);
  await expect(await ann.page.request.post("/account", { form: { country: "CZ" } })).toBeOK();
  await ann.enter();
  const [loser, winner] = await startGame(ann, bob, { opening: "none", minutes: 5, increment: 3 });
  await loser.play("h8");
  await loser.resign();
  const waiting = await cyd.openTable({ game: "renju", opening: "rif", rated: false });
  await cyd.showLobby();

  const full = cyd.page.locator(`[data-row="${loser.number}"]`);
  for (const words of ["Gomoku", "5+3 · Rated", ann.nick, bob.nick]) await expect(full).toContainText(words);
  for (const row of [full, rowOf(cyd, ann)]) await expect(row.getByTitle("Czechia")).toHaveText("CZ");
  const rows = cyd.page.locator(`[data-row="${loser.number}"], [data-row="${waiting.number}"]`);
  await expect(rows.first()).toContainText("Renju · RIF");
  await cyd.page.getByLabel("Sort the tables").selectOption("number");
  await expect(rows.locator(".table-number")).toHaveText(
    [loser.number, waiting.number].sort((a, b) => a - b).map(String),
  );

  const winners = rowOf(cyd, winner.player);
  await expect(winners).toContainText(`1216 (1216)#${winner.number}`);
  await expect(winners.locator(".person-nick")).toHaveClass(/rating-1/);
  await expect(winners.locator(".person-nick")).toHaveCSS("font-weight", "700");
  const nicks = cyd.page.locator(".player-row .person-nick", {
    hasText: new RegExp(`^(${ann.nick}|${bob.nick}|${cyd.nick})$`),
  });
  for (const [sort, order] of [
    ["name", [ann, bob, cyd]],
    ["monthly", [winner.player, loser.player, cyd]],
  ] as const) {
    await cyd.page.getByLabel("Sort the players").selectOption(sort);
    await expect(nicks).toHaveText(order.map(({ nick }) => nick));
  }
  await expectAccessible(cyd.page);
  await cyd.page.getByLabel("Search the players").fill(bob.nick.toUpperCase());
  await expect(nicks).toHaveText([bob.nick]);

  await rowOf(cyd, bob).click();
  await expect(cyd.dialog.getByRole("link", { name: "Profile" })).toHaveAttribute("href", `/players/${bob.nick}`);
  await cyd.button("Add to contacts").click();
  await expect(cyd.button("Remove from contacts")).toBeVisible();
  await expectAccessible(cyd.page);
  await cyd.button(`Go to table ${loser.number}`).click();
  await expect(cyd.page.locator(`[data-table="${loser.number}"] .piece-placed`)).toHaveCount(1);
});

test("a private table shows no names, and its maker is told that a rated game is public", async ({ people }) => {
  const [ann, cyd] = await Promise.all([people.member("ann", PHONE), people.guest()]);
  await ann.button("Play a friend").click();
  await expect(ann.dialog).not.toContainText("Rated games are public");
  await ann.dialog.getByLabel("Rated").check();
  await expect(ann.dialog).toContainText("anybody can see who played");
  await ann.page.keyboard.press("Escape");
  const { number } = await ann.openTable({ access: "private" });
  const row = cyd.page.locator(`[data-row="${number}"]`);
  await expect(row).toContainText("By invitation");
  await expect(row.locator(".table-row-players")).toBeEmpty();
});

test("chat, whispers and invitations obey settings that follow the account", async ({ people }) => {
  const [ann, bob] = await people.pair();
  const text = "五目並べ? Žluťoučký <b>kůň</b> & مرحبا";
  await ann.say(text);
  await expect(bob.chat).toContainText(`${ann.nick} ${text}`);
  const cyd = await people.guest();

  await pick(ann, bob, "Whisper");
  await ann.say("just for you");
  await expect(bob.chat).toContainText(`${ann.nick} whispers just for you`);
  await expect(ann.chat).toContainText(`To ${bob.nick} just for you`);
  await bob.say("for everybody");
  await expect(cyd.chat).toHaveText(`${bob.nick} for everybody`);

  const table = await ann.openTable({ access: "private" });
  await cyd.button(`Join table ${table.number}`).click();
  await expect(cyd.toasts).toContainText("by invitation only");
  await ann.showLobby();
  await pick(ann, bob, /^Invite/);
  await bob.toasts.getByRole("button", { name: "Join" }).click();
  await (await bob.currentTable()).button("Leave the table").click();

  await bob.prefer("whispers", "nobody");
  await bob.prefer("noInvitations", true);
  await bob.prefer("look", "paper");
  await bob.say("not now");
  await expect(ann.chat).toContainText("not now");
  await ann.say("unwanted");
  await expect(ann.toasts).toContainText("does not accept");
  await expect(ann.page.locator(".chat-form input")).toHaveValue("unwanted");
  await ann.toasts.getByRole("button", { name: "Dismiss" }).last().click();
  await expect(ann.toasts).not.toContainText("does not accept");
  await pick(ann, bob, /^Invite/);
  await expect(ann.toasts).toContainText("does not accept");

  const elsewhere = await people.visitor({ storageState: await bob.page.context().storageState() });
  await elsewhere.enter();
  await elsewhere.button("My settings").click();
  await expect(elsewhere.dialog.locator("[name=look]")).toHaveValue("paper");
  await expect(elsewhere.dialog.getByLabel("Refuse invitations")).toBeChecked();
});

test("quick pairing starts a game, and a link seats a friend as a guest", async ({ people }) => {
  const [ann, bob] = await people.pair();
  for (const player of [ann, bob]) {
    await player.button("Quick game").click();
    await player.fillSettings({ game: "pente", minutes: 7 });
    if (player === ann) await expect(ann.room).toContainText("Looking for an opponent");
  }
  const paired = await ann.currentTable();
  await paired.expectStatus("playing");
  await expect(paired.seat(bob.nick)).toBeVisible();
  await paired.button("Abort").click();
  await expect(paired.guide).toHaveText("The game was aborted.");

  await ann.showLobby();
  await ann.button("Play a friend").click();
  await expect(ann.dialog.locator("[name=minutes]"), "the last settings are offered").toHaveValue("7");
  await ann.fillSettings({});
  const friend = await people.visitor();
  await friend.enter(await ann.dialog.locator("[name=link]").inputValue());
  const table = await friend.currentTable();
  await expect(table.seat(friend.nick)).toBeVisible();
  await expect(table.seat(ann.nick)).toBeVisible();
});

test("the front page leads a first-time guest to freestyle on paper", async ({ people }) => {
  const guests = await Promise.all([people.visitor(), people.visitor()]);
  for (const { page } of guests) {
    await page.goto("/");
    await page.locator('a[href="/play?quick=first"]').first().click();
  }
  const table = await guests[0].currentTable();
  await table.expectStatus("playing");
  await expect(table.root).toContainText("Freestyle · 10 min · Friendly");
  await expect(table.root.locator(".board-paper")).toBeVisible();
});

test("the room is small, asks no other site, shows the server's time and offers the other rooms", async ({
  people,
}) => {
  const hall = await people.moveToEmptyHall(["--room", "main,quiet", "--time-zone", "Asia/Kolkata"]);
  const guest = await people.visitor();
  const bodies: Promise<Buffer>[] = [];
  const origins = new Set<string>();
  guest.page.on("request", (request) => origins.add(new URL(request.url()).origin));
  guest.page.on("response", (response) => bodies.push(response.body()));
  await guest.page.clock.setSystemTime(new Date("2001-01-01T03:00:00Z"));
  await guest.enter();
  await guest.openTable(PLAIN);
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`The room loads in ${(bytes / 1024).toFixed(1)} KiB gzipped.`);
  expect(bytes).toBeLessThan(120 * 1024);
  expect([...origins]).toEqual([hall.url]);

  const hallTime = () => new Date().toLocaleTimeString("en-GB", { timeZone: "Asia/Kolkata", timeStyle: "short" });
  await expect
    .poll(async () => (await guest.page.locator(".server-time").innerText()) === `${hallTime()} GMT+5:30`)
    .toBe(true);

  guest.page.removeAllListeners("response");
  await guest.page.getByRole("combobox", { name: "Room" }).selectOption("quiet");
  await expect(guest.page).toHaveURL(/room=quiet/);
  await expect(guest.room).toContainText("No table is open");
});

test("with 5,000 people online the page holds one page of them", async ({ people }) => {
  const guest = await people.visitor();
  const tap = await Tap.on(guest.page);
  const crowd = (from: number, length: number) =>
    Array.from({ length }, (_, i) => ({ nick: `crowd${from + i}`, rating: 9000 - from - i }));
  let speaker = "";
  let lobby = 0;
  tap.incoming = (stanza) => {
    if (stanza.includes("groupchat")) return undefined;
    if (/affiliation=.owner/.test(stanza)) speaker = /from=.([^'"]+)/.exec(stanza)?.[1] ?? "";
    const id = /id=.(\w+)/.exec(stanza)?.[1];
    const asked = tap.sent.find((sent) => sent.includes(`id="${id}"`) && sent.includes("players"));
    if (!asked) return stanza;
    const rows = crowd(Number(/offset\D+(\d+)/.exec(asked)?.[1]), 100);
    return stanza.replace(/<hall.*<\/hall>/s, hallElement({ lobby, total: 5000, limit: 100, refresh: 15_000, rows }));
  };
  await guest.enter();
  await expect(guest.room).toContainText("1–100 of 5000");
  await expect.poll(() => speaker).not.toBe("");

  const fetches = () => tap.sent.filter((sent) => sent.includes("players")).length;
  const before = fetches();
  for (let batch = 0; batch < 50; batch++) {
    const chat = Array.from({ length: 10 }, (_, i) => ({ nick: "crowd1", text: `line ${batch}.${i}`, at: 0 }));
    const news = {
      lobby: ++lobby,
      now: Date.now(),
      online: 5000,
      partial: true,
      players: crowd(batch * 100, 100),
      chat,
    };
    tap.deliver("message", { from: speaker, type: "groupchat" }, hallElement(news));
  }
  await expect(guest.chat).toContainText("line 49.9");
  await expect(guest.chat.locator("p")).toHaveCount(200);
  await expect(guest.page.locator(".player-row")).toHaveCount(100);
  expect(fetches() - before).toBeLessThanOrEqual(2);
  await guest.button("Next page").click();
  await expect(guest.page.locator(".player-row").first()).toContainText("crowd100");
});
