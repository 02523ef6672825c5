import type { Page } from "@playwright/test";
import { alternate, expect, expectAccessible, type People, PHONE, PLAIN, startGame, test } from "./harness";

const API = "/api/v1/puzzles";

/** After sixteen moves Black wins by threes, but plays in a corner. */
const MISSED_ATTACK = "h8 i8 f9 g10 h10 h9 f11 f10 h11 i11 i9 k14 j7 g11 h12 k11 a15 o1";

const puzzleOn = (page: Page) => page.locator(".puzzle");
const verdictOn = (page: Page) => page.locator(".puzzle-verdict");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function shownId(page: Page): Promise<string> {
  await expect(puzzleOn(page)).toHaveAttribute("data-ready", "true");
  return (await puzzleOn(page).getAttribute("data-puzzle")) ?? "";
}

/** Somebody else, who finds out the answers at their own cost. */
async function scout(people: People) {
  const { request } = (await people.visitor()).page;
  const post = async (id: string, what: string, at?: string) => {
    const { step } = (await (await request.get(`${API}/${id}`)).json()).puzzle;
    return (await (await request.post(`${API}/${id}/${what}`, { data: { step, at } })).json()).puzzle;
  };
  return {
    async solution(id: string): Promise<string[]> {
      await post(id, "again");
      return (await post(id, "solution")).tries;
    },
    async mistake(id: string): Promise<{ at: string; line: string[] }> {
      await post(id, "solution");
      for (const at of (await post(id, "again")).prompt.only ?? ["a1", "a15", "o1", "o15"]) {
        const { state, line = [] } = (await post(id, "moves", at)) ?? {};
        if (state === "wrong") return { at, line };
        if (state === "open") await post(id, "solution");
        await post(id, "again");
      }
      throw new Error(`${id} has no wrong move`);
    },
  };
}

/** On a touch screen the first tap shows the point, and the second plays it. */
async function play(page: Page, moves: string[], touch = false): Promise<void> {
  for (const at of moves) {
    await shownId(page);
    const [step, point] = [
      await puzzleOn(page).getAttribute("data-step"),
      page.locator(`.puzzle [data-point="${at}"]`),
    ];
    if (at === "pass") await button(page, "Pass").click();
    else if (touch) for (const _ of ["shows", "plays"]) await point.tap();
    else await point.dblclick();
    await expect(puzzleOn(page)).not.toHaveAttribute("data-step", step ?? "");
  }
}

test("at phone size a guest solves the daily puzzle", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  const daily = await (await page.request.get(`${API}/daily`)).json();
  const solution = await (await scout(people)).solution(daily.id);

  await page.goto("/");
  await page.getByRole("link", { name: "Solve it" }).tap();
  expect(await shownId(page)).toBe(daily.id);
  await expect(page.locator(".board")).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("link", { name: "Analyse", exact: true })).toHaveCount(0);
  await expectAccessible(page);
  await play(page, solution.slice(0, 1), true);
  await page.reload();
  await play(page, solution.slice(1), true);

  await expect(verdictOn(page)).toContainText("Solved!");
  await expect(page.locator(".puzzle-standing")).toContainText(/\+\d+/);
  await expect(page.getByRole("link", { name: "More puzzles" })).toBeInViewport();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Analyse", exact: true }).tap();
  await expect(page.locator(`.piece-placed[data-at="${daily.moves[0]}"]`)).toBeVisible();
  await expect(page).toHaveURL(/\/analysis/);
});

test("in the stream a wrong move is refuted and counts once, whatever is reloaded or lost", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const [{ page }, other] = await Promise.all([people.account("ann"), scout(people)]);
  await page.goto("/");
  await page.getByRole("link", { name: "Puzzles", exact: true }).click();
  await page.getByRole("link", { name: "Endgame" }).click();
  const id = await shownId(page);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  expect(await shownId(tab)).toBe(id);

  const [{ at, line }, solution] = [await other.mistake(id), await other.solution(id)];
  await hall.kill();
  await page.locator(`[data-point="${at}"]`).click();
  await expect(page.getByRole("alert")).toContainText("The hall did not answer.");
  await hall.restart();
  await button(page, "Send again").click();
  await expect(verdictOn(page)).toContainText(new RegExp(`${at} (loses|only draws)\\. The refutation: ${line[1]}`));
  await expect(page.locator(`.piece-placed[data-at="${line.findLast((move) => move !== "pass")}"]`)).toBeVisible({
    timeout: 20_000,
  });
  const rating = (await page.locator(".puzzle-standing strong").first().textContent()) ?? "";
  expect(Number(rating)).toBeLessThan(1200);

  await play(tab, solution.slice(0, 1));
  await expect(puzzleOn(tab)).toHaveAttribute("data-state", "wrong");
  await page.reload();
  await button(page, "Try again").click();
  await play(page, solution);
  await expect(verdictOn(page)).toContainText("Solved!");
  await expect(page.locator(".puzzle-standing strong").first()).toHaveText(rating);

  await button(page, "Next puzzle").dblclick();
  await expect(puzzleOn(page)).not.toHaveAttribute("data-puzzle", id);
  const [first] = await other.solution(await shownId(page));
  await expect(page.locator(".puzzle-task h2")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("grid")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(verdictOn(page)).toContainText(`The solution is ${first}.`);
});

test("a win that was missed in a friendly game comes back as its player's puzzle", async ({ people }) => {
  await people.moveToEmptyHall();
  const [ann, bob] = [await people.member("ann"), await people.member("bob")];
  const [black, white] = await startGame(ann, bob, PLAIN);
  await alternate(black, white, MISSED_ATTACK);
  await black.resign();
  const { page } = ann;
  await expect(async () => {
    await page.goto("/puzzles/own");
    await expect(puzzleOn(page)).toBeVisible({ timeout: 2_000 });
  }).toPass();
  const id = await shownId(page);
  expect((await (await people.visitor()).page.request.get(`/puzzles/${id}`)).status()).toBe(404);

  await page.locator('.puzzle [data-point="a1"]').dblclick();
  await expect(verdictOn(page)).toContainText(/^After a1, \w+ defends, and no win was found\./);
  await expect(puzzleOn(page)).toHaveAttribute("data-state", "open");
  await button(page, "Give up").click();
  await expect(verdictOn(page)).toContainText("Black wins");
  await page.getByRole("link", { name: "The game" }).click();
  await expect(page).toHaveURL(/\/games\/\w+\?move=16/);
});

test("a timed run survives a reload, ends at the third mistake and keeps the best", async ({ people }) => {
  const [{ page }, other] = await Promise.all([people.visitor(PHONE), scout(people)]);
  await page.goto("/puzzles/run");
  await button(page, "Start").tap();
  const first = await shownId(page);
  await play(page, await other.solution(first), true);
  await expect(puzzleOn(page)).not.toHaveAttribute("data-puzzle", first);
  const second = await shownId(page);
  await expect(page.getByRole("timer")).toHaveText(/^2:/);

  await page.reload();
  expect(await shownId(page)).toBe(second);
  expect(await page.getByRole("timer").textContent()).toMatch(/^2:/);
  await expect(page.locator(".puzzle-score")).toContainText("Solved: 1");
  await expectAccessible(page);
  for (const missed of [1, 2, 3]) {
    await play(page, [(await other.mistake(await shownId(page))).at], true);
    await expect(page.locator(".puzzle-score")).toContainText(`Mistakes: ${missed}/3`);
    await button(page, missed < 3 ? "Next puzzle" : "See the result").tap();
  }
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("Solved in your last run: 1 A new best");
  await expect(page.getByRole("link", { name: "Puzzle 1, solved" })).toHaveAttribute("href", `/puzzles/${first}`);

  await button(page, "Start").tap();
  await button(page, "End the run").tap();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("Solved in your last run: 0");
  await expect(page.getByText("Your best: 1")).toBeVisible();
});

test("somebody who waits alone solves puzzles until an opponent comes", async ({ people }) => {
  await people.moveToEmptyHall();
  const ann = await people.member("ann", PHONE);
  await expect(ann.button("Solve puzzles")).toBeVisible();
  await ann.button("Quick game").tap();
  await ann.fillSettings({});
  await expect(ann.page.locator(".seeking")).toBeVisible();
  await ann.button("Solve puzzles").tap();
  await play(ann.page, await (await scout(people)).solution(await shownId(ann.page)), true);
  await expect(verdictOn(ann.page)).toContainText("Solved!");

  const bob = await people.member("bob");
  await expect(bob.button("Solve puzzles")).toHaveCount(0);
  await expect(ann.dialog).toBeVisible();
  await bob.button("Quick game").click();
  await bob.fillSettings({});
  await expect((await ann.currentTable()).seat(bob.nick)).toBeVisible();
  await expect(ann.dialog).toHaveCount(0);
});
