import { retryDelay } from "../../web/client/src/room/net/backoff";
import {
  alternate,
  expect,
  hallElement,
  Network,
  type People,
  PLAIN,
  type Player,
  setHidden,
  startGame,
  type Table,
  Tap,
  test,
  watchDevice,
} from "./harness";

/** Starts a game, and returns Ann's view and Bob's with Ann to move. */
async function annToMove(ann: Player, bob: Player): Promise<[Table, Table]> {
  const [black, white] = await startGame(ann, bob, PLAIN);
  if (black.player === ann) return [black, white];
  await black.play("o15");
  await white.expectTurn();
  return [white, black];
}

/** Makes a page's WebSockets fail, as some firewalls do, so that it falls back on BOSH. */
const blockWebSockets = ({ page }: Player) => page.routeWebSocket(/./, (socket) => socket.close());

async function behind(people: People, network: Network, bosh: boolean): Promise<[Table, Table]> {
  const [ann, bob] = await Promise.all([people.account("ann", { baseURL: network.url }), people.member("bob")]);
  if (bosh) await blockWebSockets(ann);
  return annToMove(await ann.enter(), bob);
}

async function mend(network: Network, player: Player): Promise<void> {
  const began = Date.now();
  network.mend();
  await player.page.locator('[data-connection="online"]').waitFor();
  console.log(`Back ${Date.now() - began} ms after the network.`);
}

for (const transport of ["WebSocket", "BOSH"]) {
  test(`a move counts once when the link is cut before or after it: ${transport}`, async ({ people, hall }) => {
    const network = await Network.before(hall);
    try {
      const [anns, bobs] = await behind(people, network, transport === "BOSH");
      const stones = await anns.stones.count();
      for (const [losing, at, reply] of [
        [{ up: true }, "h8", "a1"],
        [{ down: true }, "i8", "a2"],
      ] as const) {
        await anns.expectTurn();
        network.losing = losing;
        await anns.point(at).click();
        await expect(anns.root.locator(".piece-pending")).toHaveAttribute("data-at", at);
        if ("down" in losing) await bobs.expectTurn();
        network.cut();
        await expect(anns.guide).toHaveText("Connection lost. Reconnecting…");
        await mend(network, anns.player);
        await bobs.play(reply);
        await expect(anns.stone(at)).toBeVisible();
      }
      await expect(anns.guide).toHaveText("Your move.");
      for (const table of [anns, bobs]) await expect(table.stones).toHaveCount(stones + 4);
    } finally {
      network.close();
    }
  });
}

test("a silent network is noticed within 15 s of the page's time", async ({ people, hall }) => {
  const network = await Network.before(hall);
  try {
    const [ann, bob] = await Promise.all([people.account("ann", { baseURL: network.url }), people.member("bob")]);
    await ann.page.clock.install();
    const [anns, bobs] = await annToMove(await ann.enter(), bob);
    await anns.play("h8");
    network.losing = { up: true, down: true };
    await bobs.play("h9");
    // The clock runs on until it is paused, and refuses a moment that has passed.
    await expect(async () => ann.page.clock.pauseAt(await ann.page.evaluate(() => Date.now() + 1000))).toPass();
    await ann.page.clock.runFor(14_000);
    await expect(ann.page.locator(".connection")).toHaveText("Connection lost. Reconnecting…");
    await ann.page.clock.resume();
    await mend(network, ann);
    await expect(anns.stone("h9")).toBeVisible();
  } finally {
    network.close();
  }
});

test("a BOSH session that stalls is replaced, and the move still counts", async ({ people, hall }) => {
  const network = await Network.before(hall);
  try {
    const [anns, bobs] = await behind(people, network, true);
    // Like ejabberd after requests out of order: the session's requests are taken and never answered.
    let stalled: string | undefined;
    network.swallows = (sent) => {
      const session = /sid="([^"]+)"/.exec(sent)?.[1];
      stalled ??= session;
      return !!session && session === stalled;
    };
    await anns.play("h8");
    expect(stalled).toBeDefined();
    await expect(bobs.stone("h8")).toBeVisible();
  } finally {
    network.close();
  }
});

test("a BOSH tab in the background keeps up without its timers", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann"), people.member("bob")]);
  await blockWebSockets(ann);
  await watchDevice(ann.page);
  const [anns, bobs] = await annToMove(await ann.enter(), bob);
  await anns.play("h8");
  await setHidden(ann.page, true);
  await expect(bobs.seat(ann.nick)).toContainText("In background");
  for (const line of ["one", "two", "three"]) {
    await bob.say(line);
    await expect(ann.chat).toContainText(line);
  }
  await bobs.play("h9");
  await expect(ann.page).toHaveTitle(/Your turn/);
});

test("browsers come back by themselves after the hall is killed", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [[ann, bob], cyd] = await Promise.all([people.pair(), people.guest()]);
  const [black, white] = await startGame(ann, bob, { opening: "none" });
  const watched = await cyd.join(black.number);
  await alternate(black, white, "h8 h9");
  await black.expectTurn();
  await hall.kill();
  await expect(black.guide).toHaveText("Connection lost. Reconnecting…");
  await black.point("i8").click();
  await hall.restart();
  await white.play("i9");
  for (const table of [black, white, watched]) await expect(table.stones).toHaveCount(4);
});

test("a clock that the page cannot know claims neither a loss nor safety", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [ann, bob] = await Promise.all([people.account("ann"), people.member("bob")]);
  await ann.page.clock.install();
  const [anns] = await annToMove(await ann.enter(), bob);
  const clocks = anns.root.getByRole("timer");
  await expect(anns.seat(ann.nick).getByRole("timer")).toHaveClass(/clock-running/);

  await hall.kill();
  await expect(anns.guide).toHaveText("Connection lost. Reconnecting…");
  await expect(clocks).toHaveText(["?:??", "?:??"]);
  await ann.page.clock.fastForward("11:00");
  await expect(clocks).toHaveText(["?:??", "?:??"]);
  await expect(clocks.last()).toHaveAttribute("title", /may be running/);
  await expect(anns.root.locator(".clock-low")).toHaveCount(0);

  await hall.restart();
  await expect.poll(() => anns.clock(ann.nick)).toBeGreaterThan(500);
  await anns.play("h8");
});

test("a game goes on when its room comes back under another name", async ({ people }) => {
  const flags: string[] = [];
  const hall = await people.moveToEmptyHall(flags);
  const [black, white] = await startGame(...(await people.pair()), { opening: "none" });
  await alternate(black, white, "h8 h9");
  await black.expectTurn();
  await hall.kill();
  flags.push("--room=renamed");
  await hall.restart();
  for (const { player } of [black, white])
    await expect(player.page.locator("#room")).toHaveAttribute("data-room", "renamed");
  await alternate(black, white, "i8 i9");
  for (const table of [black, white]) await expect(table.stones).toHaveCount(4);
});

test("players retry within 1.5 s, and a crowd spreads itself out", () => {
  for (let attempt = 0; attempt < 50; attempt++) expect(retryDelay(attempt, true, 5000, 1)).toBeLessThan(1500);
  const spread = (crowd: number) => retryDelay(0, false, crowd, 1) - retryDelay(0, false, crowd, 0);
  expect(spread(10)).toBe(1000);
  expect(spread(2000)).toBe(10_000);
  expect(spread(10_000)).toBe(15_000);
});

test("only the referee is believed, and a lost event is fetched", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann"), people.member("bob")]);
  const tap = await Tap.on(ann.page);
  let speaker = "";
  tap.incoming = (stanza) => {
    if (/affiliation=.owner/.test(stanza)) speaker = /from=.([^'"]+)/.exec(stanza)?.[1] ?? "";
    return stanza;
  };
  const [anns, bobs] = await annToMove(await ann.enter(), bob);
  const { referee, room } = tap.ticket;
  const occupant = (affiliation: string) =>
    `<x xmlns="http://jabber.org/protocol/muc#user"><item affiliation="${affiliation}"/></x>`;
  const event = hallElement({
    table: anns.number,
    seq: 9999,
    step: 9999,
    full: true,
    status: "over",
    settings: {},
    size: 15,
  });
  const chat = (text: string) => hallElement({ lobby: 1, now: 0, chat: [{ nick: "admin", text }] });

  tap.deliver("presence", { from: `${room}/member` }, occupant("member") + occupant("owner"));
  for (const from of ["stranger@example.org/x", `${referee}x`, `${room}/member`, room]) {
    for (const type of ["chat", "groupchat"]) tap.deliver("message", { from, type }, event + chat("forged"));
    tap.deliver("message", { from, type: "groupchat" }, chat("forged"));
  }
  tap.deliver("message", { from: referee, type: "error" }, event);
  tap.deliver("message", { from: referee }, `<forwarded xmlns="urn:xmpp:forward:0">${event}</forwarded>`);
  tap.deliver("message", { from: speaker, type: "groupchat" }, chat("genuine"));
  // The referee leaves the room, and a member takes its nickname.
  tap.deliver("presence", { from: speaker, type: "unavailable" }, occupant("owner"));
  tap.deliver("presence", { from: speaker }, occupant("member"));
  tap.deliver("message", { from: speaker, type: "groupchat" }, chat("forged"));

  // A stranger answers the next command before the referee does.
  tap.incoming = (stanza) => {
    const id = /^<iq[^>]* id=.(\w+)/.exec(stanza)?.[1];
    if (id) tap.deliver("iq", { from: "stranger@example.org/x", type: "result", id }, event);
    return stanza.includes('"h9"') && stanza.startsWith("<message") ? undefined : stanza;
  };
  await anns.play("h8");
  await anns.expectStatus("playing");

  await bobs.play("h9");
  await bobs.button("Draw").click();
  await expect(anns.stone("h9")).toBeVisible();
  await ann.showLobby();
  await expect(ann.chat).toHaveText("admin genuine");
});

test("an event that overtakes a snapshot is not lost", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann"), people.member("bob")]);
  const tap = await Tap.on(ann.page);
  const [anns, bobs] = await annToMove(await ann.enter(), bob);
  await anns.play("h8");

  // After the reload the snapshot is held back until Bob's move has passed it, and no ping gives the gap away.
  let held: string | undefined;
  tap.incoming = (stanza) => {
    if (stanza.includes("seqs")) return stanza.replace("seqs", "none");
    if (held === undefined && stanza.includes("full")) {
      held = stanza;
      return undefined;
    }
    return held && stanza.startsWith("<message") && stanza.includes("h9") ? stanza + held : stanza;
  };
  await ann.page.reload();
  await expect.poll(() => held).toBeDefined();
  await bobs.play("h9");
  await expect(anns.stone("h9")).toBeVisible();
});

test("a spectator's late snapshot neither brings a table back nor replaces a newer one", async ({ people }) => {
  const [ann, bob] = await people.pair();
  const cyd = await people.account("cyd");
  const tap = await Tap.on(cyd.page);
  let snapshot = "";
  tap.incoming = (stanza) => {
    if (stanza.includes("full")) snapshot = /<hall.*<\/hall>/.exec(stanza)?.[0] ?? "";
    return stanza;
  };
  const [black] = await startGame(ann, bob, PLAIN);
  const watched = await (await cyd.enter()).join(black.number);
  await watched.button("Leave the table").click();
  await expect(watched.root).toHaveCount(0);

  const late = snapshot;
  const pings = () => tap.sent.filter((stanza) => /op.{1,13}ping/.test(stanza)).length;
  const before = pings();
  tap.deliver("message", { from: tap.ticket.referee }, late);
  await expect.poll(pings).toBeGreaterThan(before);
  await expect(watched.root).toHaveCount(0);

  await black.play("h8");
  await cyd.join(black.number);
  tap.deliver(
    "message",
    { from: tap.ticket.referee },
    late.replace(/(seq\D+)\d+/, (_, key) => `${key}9999`),
  );
  await black.player.say("still here");
  await expect(cyd.chat).toContainText("still here");
  await expect(watched.stone("h8")).toBeVisible();
});
