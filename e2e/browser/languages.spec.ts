import type { Page } from "@playwright/test";
import { expect, PHONE, PLAIN, startGame, test } from "./harness";

const LANGUAGES = ["en", "cs", "sk", "pl", "hu", "ru", "zh"];

// A hall of its own, because the front page and the ladders show what other tests leave.
test.use({ hallFlags: ["--room", "languages"] });

/** Names the page if it scrolls sideways, and each box that its text runs out of. */
function overflowing(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("html, dialog[open], .card, .decision, .guide, .starters, button")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => `<${box.localName} class="${box.className}"> ${box.textContent.trim().slice(0, 40)}`),
  );
}

test("the main pages and a table fit a phone in every language", async ({ people }) => {
  const pair = await Promise.all([people.member("ann", PHONE), people.member("bob", PHONE)]);
  await Promise.all(pair.map((player) => player.prefer("confirm", "never")));
  // A profile shows its statistics only after a rated game.
  const [winner, loser] = await startGame(...pair, { ...PLAIN, rated: true });
  await winner.play("h8");
  await loser.resign();
  const [opener, chooser] = await startGame(...pair, { game: "gomoku", opening: "swap2", rated: false });
  await opener.play("h8 i9 j8");

  const { player } = chooser;
  const { page } = player;
  const starts = new Date(Date.now() + 86_400_000).toISOString();
  const data = { name: "Friday Cup", starts, game: "gomoku", minutes: 10, rounds: 3 };
  const { event } = await (await page.request.post("/api/v1/events", { data })).json();

  for (const language of LANGUAGES) {
    const expectFit = async (what: string) => {
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      expect.soft(await overflowing(page), `${what} in ${language}`).toEqual([]);
    };
    await expect(await page.request.post("/language", { form: { language } })).toBeOK();
    for (const path of [
      "/",
      "/puzzles",
      "/ladders/monthly",
      `/players/${player.nick}`,
      `/events/${event}`,
      "/nowhere",
    ]) {
      expect((await page.goto(path))?.status()).toBe(path === "/nowhere" ? 404 : 200);
      await expectFit(path);
    }
    await player.enter(`/play?table=${chooser.number}`);
    await expect(chooser.root.locator(".decision button").last()).toBeVisible();
    await expectFit("the choice in swap2");
    await page.locator(".bar-views button").first().click();
    await page.locator(".starters button").nth(1).click();
    await expect(player.dialog).toBeVisible();
    await expectFit("the lobby and a new table's settings");
  }
});
