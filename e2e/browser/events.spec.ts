import { alternate, begin, expect, expectAccessible, PHONE, type Player, test } from "./harness";

/** What a clock in Tokyo will show in a few minutes, as a datetime-local field takes it. */
const soonInTokyo = () => new Date(Date.now() + (9 * 60 + 8) * 60_000).toISOString().slice(0, 16);

const WIDEST = "W".repeat(17);

/** Opens each page on a phone, where no name may widen it or push the standings' points out of sight. */
async function expectToFit({ page }: Player, paths: string[]): Promise<void> {
  for (const path of paths) {
    await page.goto(path);
    const edges = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      ...[...document.querySelectorAll(".cross b, .opponents td:last-child")].map(
        (points) => points.getBoundingClientRect().right,
      ),
    ]);
    expect(Math.max(...edges), path).toBe(PHONE.viewport?.width);
  }
}

test.slow();

test("five people play a Swiss event to its final table", async ({ people }) => {
  const ann = await people.account("ann", { timezoneId: "America/New_York" });
  const others = await Promise.all(["bob", "cyd", "dan"].map((name) => people.account(name)));
  const eve = await people.account(WIDEST, PHONE);
  const field = [ann, ...others, eve];
  const { page } = ann;

  await page.goto("/events/new");
  await expect(page.getByLabel("Time zone")).toHaveValue("America/New_York");
  const starts = soonInTokyo();
  await page.getByLabel("Name", { exact: true }).fill("Friday Cup");
  await page.getByLabel("Start", { exact: true }).fill(starts);
  await page.getByLabel("Time zone").fill("Asia/Tokyo");
  await page.getByLabel("Game and opening").selectOption("gomoku/none");
  await page.locator("[name=rounds]").fill("3");
  await page.getByLabel("Seconds between rounds").fill("600");
  await page.getByLabel("I admit each player myself").check();
  await ann.button("Create").click();
  const inNewYork = new Date(`${starts}+09:00`).toLocaleTimeString("en-GB", {
    timeZone: "America/New_York",
    timeStyle: "short",
  });
  await expect(page.locator(".facts time")).toContainText(inNewYork);
  const address = new URL(page.url()).pathname;

  await Promise.all(field.map((player) => player.enter(`/play?event=${address.split("/")[2]}`)));
  for (const player of field) {
    await player.button("Enter").click();
    await expect(player.button("Withdraw")).toBeVisible();
  }
  await expect(page.locator(".event-applicant")).toHaveCount(4);
  await ann.button("Admit all").click();
  await expect(eve.page.locator(".event-entry")).toContainText("You are entered.");
  await eve.button("Chat").click();
  await eve.say("good luck <b>all</b>");
  await expect(ann.chat).toContainText("good luck <b>all</b>");
  await eve.button("Standings").click();

  // Whoever comes earlier in the field wins.
  const points = new Map(field.map((player) => [player, 0]));
  const met = new Set<string>();
  for (let round = 1; round <= 3; round++) {
    await ann.button("Tournament").click();
    await ann.button("Start now").click();
    if (round === 1) await ann.dialog.getByRole("button", { name: "Start now" }).click();
    const banners = await Promise.all(
      field.map(async (player) => {
        const banner = player.page.locator(".event-banner", { hasText: `Round ${round}:` });
        return banner.innerText();
      }),
    );
    await expect(eve.page.locator(".event-banner").getByText("Friday Cup")).toBeVisible();
    await Promise.all(
      field.map(async (winner, index) => {
        const loser = field.find((other) => banners[index]?.includes(`you play ${other.nick}.`));
        if (loser && field.indexOf(loser) < index) return;
        const meeting = `${winner.nick} ${loser?.nick ?? "bye"}`;
        expect(met).not.toContain(meeting);
        met.add(meeting);
        points.set(winner, (points.get(winner) ?? 0) + 1);
        if (!loser) return;
        const [first, second] = await begin(await winner.nextTable(), await loser.nextTable());
        if (round === 1 && winner === ann) {
          await alternate(first, second, "h8 h9 i8 i9 j8 j9 k8 k9 l8");
        } else await (first.player === loser ? first : second).resign();
      }),
    );
  }

  await expect(page.locator(".event-banner")).toContainText("Your place: 1 of 5. Points: 3.");
  for (const player of field) {
    await expect(player.page.locator(".event-banner")).toContainText(`of 5. Points: ${points.get(player)}.`);
  }
  await ann.button("Go to the tournament").click();
  await expect(page.locator(".event-points")).toHaveText([...points.values()].sort().reverse().map(String));
  await expectAccessible(page);
  await eve.button("Go to the tournament").click();
  await expect(eve.page.locator(".event-points").first()).toBeInViewport({ ratio: 1 });
  await expectToFit(eve, [
    address,
    `${address}?round=1`,
    `${address}?round=2`,
    `/players/${others[0]?.nick}/opponents`,
  ]);

  await page.goto(address);
  await expect(page.locator(".cross tbody tr")).toHaveCount(5);
  await expectAccessible(page);
  await page.locator(".cross .cell a[href]").first().click();
  await expect(page).toHaveURL(/\/games\//);
});

test("four teams finish a season with a forfeit, a substitute and a corrected result", async ({ people }) => {
  const [arbiter, reserve, ...captains] = await Promise.all([
    people.account("arbiter"),
    people.account(WIDEST, PHONE),
    ...["brno", "cheb", "opava", "zlin"].map((name) => people.account(name)),
  ]);
  const [brno, cheb, opava, zlin] = captains as [Player, Player, Player, Player];
  const { page } = arbiter;
  await page.goto("/leagues/new");
  await page.getByLabel("Name", { exact: true }).fill("First League");
  await page.getByLabel("Game and opening").selectOption("gomoku/none");
  await page.getByLabel("Boards").fill("1");
  await page.getByLabel("Games a board").fill("1");
  await arbiter.button("Create").click();
  const league = new URL(page.url()).pathname;

  for (const [index, captain] of captains.entries()) {
    await captain.page.goto(league);
    await captain.page.getByLabel("Team name").fill(["Brno", "Cheb", "Opava", "Zlín"][index] ?? "");
    await captain.button("Enter the team").click();
  }
  await brno.page.getByRole("link", { name: "Brno", exact: true }).click();
  await brno.page.getByLabel("Player").fill(reserve.nick);
  await brno.button("Add to the roster").click();
  page.once("dialog", (question) => question.accept());
  await arbiter.button("Start the season").click();
  await expect(page.locator(".pairings tr")).toHaveCount(6);
  await expect(page.locator("main")).toContainText("Games can be played from");
  page.once("dialog", (question) => question.accept());
  await arbiter.button("Start now").click();

  const match = (number: number) => `${league}/matches/${number}`;
  async function nameLineUp(captain: Player, number: number, player = captain) {
    await captain.page.goto(match(number));
    await captain.page.locator("select[name=player]").selectOption({ label: player.nick });
    await captain.button("Save the line-up").click();
    await expect(captain.page.locator(".fixtures")).toContainText(player.nick);
  }
  async function sit(player: Player) {
    await player.page.goto("/leagues");
    await player.page.getByRole("link", { name: "Play", exact: true }).last().click();
    return player.currentTable();
  }
  /** Both press Play among their fixtures. The home player opens. */
  async function start(home: Player, away: Player) {
    const tables = await begin(...(await Promise.all([sit(home), sit(away)])));
    expect(tables[0].player).toBe(home);
    return tables;
  }
  async function play(number: number, home: Player, away: Player, winner: Player) {
    await Promise.all([nameLineUp(home, number), nameLineUp(away, number)]);
    const loser = (await start(home, away)).find((table) => table.player !== winner);
    await loser?.resign();
  }
  async function decide(number: number, outcome: string, reason: string) {
    await page.goto(match(number));
    await page.locator("#rulings select").selectOption(outcome);
    await page.getByLabel("Reason").fill(reason);
    await arbiter.button("Decide").click();
  }

  // Brno names its captain, and then a substitute, whose game the match page shows live.
  await Promise.all([nameLineUp(brno, 1), nameLineUp(zlin, 1)]);
  await nameLineUp(brno, 1, reserve);
  await brno.page.getByLabel("Message to the team").fill("over to you");
  await brno.button("Send").click();
  await expect(brno.page.getByRole("log")).toContainText("over to you");
  // The open page learns of a request to postpone, and of a player who waits.
  await zlin.page.getByText("Postpone", { exact: true }).click();
  await zlin.button("Ask the other captain").click();
  await brno.button("Agree").click();
  const waiting = await sit(reserve);
  await expect(zlin.page.locator(".match-waiting")).toContainText(`${reserve.nick} is waiting at board 1.`);
  await expect(zlin.page.locator("main")).not.toContainText("A postponement is requested");
  await zlin.page.getByRole("link", { name: "Go to the table" }).click();
  const [home, away] = await begin(waiting, await zlin.currentTable());
  await home.decide(async () => {
    for (let tap = 0; tap < 2; tap++) await home.point("h8").tap({ force: true });
  });
  await away.play("i9");
  await expect(brno.page.locator(".diagram :is(.black, .white)")).toHaveCount(2);
  await expectAccessible(brno.page);

  await page.goto(match(1));
  await page.getByRole("link", { name: "Watch" }).click();
  await arbiter.button("Arbiter").click();
  await arbiter.dialog.locator("[name=nick]").selectOption(zlin.nick);
  await arbiter.dialog.locator("[name=seconds]").selectOption("600");
  await arbiter.button("Add time").click();
  await expect.poll(() => away.clock(zlin.nick)).toBeGreaterThan(1000);
  await away.resign();
  await expect(brno.page.locator(".match-title")).toContainText("1 : 0");
  await away.button("Match page").click();
  await expect(zlin.page.locator(".match-title")).toContainText("1 : 0");

  await page.goto(match(4));
  await Promise.all([play(3, zlin, opava, opava), play(4, brno, cheb, cheb)]);
  // The arbiter's form is older than the game.
  await expect(page.locator(".match-title")).toContainText("0 : 1");
  await page.locator("#rulings select").selectOption("-/-");
  await arbiter.button("Decide").click();
  await expect(page.getByRole("alert")).toContainText("has changed meanwhile");
  const rating = async () => (await (await page.request.get(`/api/v1/players/${brno.nick}`)).json()).ratings.overall;
  const before = await rating();
  await decide(4, "1-0", "outside help");
  expect(await rating()).toBe(before + 32);
  await decide(5, "+/-", "Zlín did not come");
  for (const number of [2, 6]) await decide(number, "0-1", "played at the club");

  await page.goto(league);
  await expect(page.locator("h1")).toContainText("Finished");
  await expect(page.locator(".cross tbody th")).toHaveText(["Brno", "Opava", "Cheb", "Zlín"]);
  await expect(page.locator(".cross tbody b")).toHaveText(["6", "4", "2", "0"]);
  await expectToFit(reserve, [league, `${league}/teams/1`, match(1), `${league}/log`]);
  await page.getByRole("link", { name: "Log of decisions" }).click();
  for (const line of [`Substitute: ${reserve.nick}`, "0-1 → 1-0", "outside help", "Zlín did not come"]) {
    await expect(page.locator("main")).toContainText(line);
  }
});
