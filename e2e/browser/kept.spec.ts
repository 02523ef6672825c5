import { writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, PASSWORD, type People, PHONE, type Player, test } from "./harness";
import { AnalysisBoard } from "./harness/analysis";

const SAVES = "**/api/v1/analyses/*";

async function anotherDevice(people: People, { nick }: Player): Promise<Page> {
  const { page } = await people.visitor(PHONE);
  await expect(await page.request.post("/api/v1/sessions", { data: { nick, password: PASSWORD } })).toBeOK();
  return page;
}

async function fromList(page: Page, name: string): Promise<AnalysisBoard> {
  await page.goto("/analyses");
  await page.locator(".kept-list").getByRole("link", { name, exact: true }).tap();
  return new AnalysisBoard(page);
}

async function logIn(page: Page, { nick }: Player): Promise<void> {
  await page.locator("[name=nick]").fill(nick);
  await page.locator("[name=password]").fill(PASSWORD);
  await page.locator("[name=password]").press("Enter");
}

async function keptBoard(page: Page, address = "/analysis#moves=h8h9"): Promise<AnalysisBoard> {
  const board = await AnalysisBoard.at(page, address);
  await board.keep("Mine");
  await board.expectSaved();
  return board;
}

test("a member prepares an opening in the explorer, and finds it whole on another device", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  const collection = test.info().outputPath("games.txt");
  await writeFile(collection, "h8 i9 j10 g7 g9 a1\nh8 i9 j10 g7 g8 a2\nh8 i9 j10 h9 a3\nh8 h9 h10 a4\n");
  hall.run(["import", "games", collection, "--game", "renju"]);
  const ann = await people.account("ann", PHONE);
  const { page } = ann;
  const board = await AnalysisBoard.at(page, "/analysis#game=renju&opening=rif");
  const explorer = page.locator(".explorer");
  const explore = async (row: number) => {
    const move = explorer.locator(".explorer-moves button").nth(row);
    await expect(move).toHaveAttribute("aria-disabled", "false");
    const name = await move.innerText();
    await move.tap();
    await expect(page.locator(".study-board")).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".study-moves [aria-current]")).toContainText(name);
    return name;
  };
  await explorer.locator("summary").first().tap();
  const opening = [await explore(0), await explore(0), await explore(0)];
  await board.keep("Against Bob");
  await board.button("Black").tap();
  await board.comment.fill("Swap here.");
  const usual = await explore(0);
  await board.comment.fill("Twice in three games.");
  // The explorer leads back into the line through its swap, and not into a twin without the comments.
  await board.show(opening[2] ?? "");
  await explore(0);
  await expect(board.comment).toHaveValue("Twice in three games.");
  await board.show("takes Black");
  const rare = await explore(1);
  await board.comment.fill("Přímý útok & <more>");
  await board.button("Labels").tap();
  await board.tap("k11");
  await board.expectSaved();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await hall.restart();
  const found = await fromList(await anotherDevice(people, ann), "Against Bob");
  await found.expectLine([...opening, "takes Black", usual]);
  await expect(found.page.locator("[name=opening]")).toHaveValue("rif");
  await expect(found.comment).toHaveValue("Twice in three games.");
  await found.show("takes Black");
  await expect(found.comment).toHaveValue("Swap here.");
  await found.button(`B: ${rare}`).tap();
  await expect(found.comment).toHaveValue("Přímý útok & <more>");
  await expect(found.page.locator('.mark-note[data-at="k11"]')).toHaveText("a");
});

test("two devices edit one analysis, and a lost answer doubles nothing", async ({ people }) => {
  const ann = await people.account("ann", PHONE);
  const first = await keptBoard(ann.page);
  const second = await fromList(await anotherDevice(people, ann), "Mine");
  await second.expectLine(["h8", "h9"]);

  await first.comment.fill("From the first");
  await first.tap("i9");
  await first.expectSaved();
  await second.comment.fill("From the second");
  await second.tap("g7");
  await second.expectSaved();
  await second.show("h9");
  await expect(second.comment).toHaveValue("From the first\nFrom the second");
  await expect(second.page.locator(".study-variations button")).toHaveText(["A: i9", "B: g7"]);

  // The save arrives, but not its answer.
  await second.page.route(SAVES, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await second.comment.fill("One");
  await expect(second.state).toHaveText("Not saved");
  await second.comment.fill("Two");
  await second.expectSaved();
  await expect(second.comment).toHaveValue("Two");

  // Lines under two rules do not fit together.
  await first.page.locator("[name=opening]").selectOption("swap2");
  await expect(first.page.getByRole("alert")).toContainText("Your version goes on as a copy");
  await first.expectSaved();
  await first.page.goto("/analyses");
  await expect(first.page.locator(".kept-name")).toHaveText(["Copy of Mine", "Mine"]);
});

test("a save whose answer is lost counts once, whatever another device does meanwhile", async ({ people }) => {
  const ann = await people.account("ann", PHONE);
  const context = ann.page.context();
  const first = await keptBoard(ann.page, "/analysis#moves=h8h9i9");
  const other = await anotherDevice(people, ann);
  const loseAnswerTo = async (edit: () => Promise<void>) => {
    await context.route(SAVES, (route) => route.abort());
    await context.route(SAVES, (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await edit();
    await expect(first.state).toHaveText("Not saved");
  };

  await loseAnswerTo(() => first.comment.fill("A first thought"));
  const second = await fromList(other, "Mine");
  await expect(second.comment).toHaveValue("A first thought");
  await second.comment.fill("A better one");
  await second.expectSaved();
  await context.unroute(SAVES);
  await ann.page.reload();
  await first.expectSaved();
  await expect(first.comment).toHaveValue("A better one");

  await loseAnswerTo(() => first.button("Delete from here").tap());
  await expect(first.button("Undo")).toBeInViewport();
  await first.button("Undo").tap();
  await other.reload();
  await second.expectLine(["h8", "h9"]);
  await second.comment.fill("Meanwhile");
  await second.expectSaved();
  await expect(first.state).toHaveText("Not saved");
  await context.unroute(SAVES);
  await ann.page.reload();
  await first.expectSaved();
  await other.reload();
  await second.expectLine(["h8", "h9", "i9"]);
  await second.show("i9");
  await expect(second.comment).toHaveValue("A better one");
  await second.show("h9");
  await expect(second.comment).toHaveValue("Meanwhile");
});

test("work outlasts a cut connection, a reload, a closed tab and the end of a session", async ({ people }) => {
  const ann = await people.account("ann", PHONE);
  const context = ann.page.context();
  const board = await keptBoard(ann.page, "/analysis/reversi#moves=f5d6");
  await context.route(SAVES, (route) => route.abort());
  await board.comment.fill("Before a reload");
  await ann.page.reload();
  await expect(board.comment).toHaveValue("Before a reload");
  await expect(ann.page.getByRole("alert")).toContainText("Your changes wait in this browser");
  await board.comment.fill("Before closing");
  const page = await context.newPage();
  await Promise.all([ann.page.waitForEvent("close"), ann.page.close({ runBeforeUnload: true })]);
  await context.unroute(SAVES);
  const saved = page.waitForResponse((response) => response.request().method() === "PUT" && response.ok());
  await page.goto("/analyses");
  await saved;
  const later = await fromList(await anotherDevice(people, ann), "Mine");
  await expect(later.comment).toHaveValue("Before closing");

  await later.page.context().clearCookies();
  await later.comment.fill("After the session");
  await later.page.getByRole("alert").getByRole("link", { name: "Log in" }).tap();
  await logIn(later.page, ann);
  await later.expectSaved();
  await expect((await fromList(page, "Mine")).comment).toHaveValue("After the session");

  // Deleted on one device while it is open on another.
  await page.goto("/analyses");
  await page.getByText("Change").tap();
  await page.getByLabel("Delete it for good").check();
  await page.getByRole("button", { name: "Delete" }).tap();
  await expect(page.getByText("You have kept no analysis yet.")).toBeVisible();
  await later.comment.fill("Still wanted");
  await later.button("Keep it as a new analysis").tap();
  await later.expectSaved();
  await expect((await fromList(page, "Mine")).comment).toHaveValue("Still wanted");
});

test("two tabs without a connection both keep their work, and a full storage is told", async ({ people }) => {
  const { page } = await people.account("ann", PHONE);
  const context = page.context();
  const first = await keptBoard(page);
  const second = await AnalysisBoard.at(await context.newPage(), page.url());
  await second.expectSaved();
  await context.route(SAVES, (route) => route.abort());
  for (const [i, tab] of [first, second].entries()) {
    await tab.comment.fill(`Tab ${i}`);
    await expect(tab.state).toHaveText("Not saved");
  }
  const later = await context.newPage();
  await Promise.all([page.close(), second.page.close()]);
  await context.unroute(SAVES);
  const board = await AnalysisBoard.at(later, page.url());
  await expect(board.comment).toHaveValue(/^(Tab 0\nTab 1|Tab 1\nTab 0)$/);
  await board.expectSaved();

  await context.route(SAVES, (route) => route.abort());
  await later.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await board.comment.fill("Nowhere to go");
  await expect(later.getByRole("alert")).toContainText("This browser will not store your changes either.");
  await board.tap("a1");
  await board.button("New analysis").tap(); // which leaves the work in the page, though not on the board
  const [question] = await Promise.all([later.waitForEvent("dialog"), later.close({ runBeforeUnload: true })]);
  await question.dismiss();
  const saved = later.waitForResponse((response) => response.request().method() === "PUT" && response.ok());
  await context.unroute(SAVES);
  await saved;
  await later.goBack();
  await board.show("h9");
  await expect(board.comment).toHaveValue("Nowhere to go");
});

test("a guest logs in halfway, and a double press keeps one analysis", async ({ people }) => {
  const ann = await people.account("ann");
  const { page } = await people.visitor(PHONE);
  const board = await AnalysisBoard.at(page, "/analysis");
  await board.tap("h8 h9");
  await board.comment.fill("As a guest");
  await page.getByRole("banner").getByRole("link", { name: "Log in" }).tap();
  await logIn(page, ann);
  await expect(board.comment).toHaveValue("As a guest");

  await page.context().clearCookies();
  await page.reload();
  await page.getByLabel("Name of the analysis").fill("Guest's");
  await board.button("Keep").evaluate((button: HTMLElement) => [button.click(), button.click()]);
  await page.getByRole("alert").getByRole("link", { name: "Log in" }).tap();
  await logIn(page, ann);
  await board.expectSaved();

  // Starting afresh leaves the kept one alone, and Back returns to it.
  await board.button("New analysis").tap();
  await board.expectLine([]);
  await page.goBack();
  await expect(board.comment).toHaveValue("As a guest");
  await ann.page.goto("/analyses");
  await expect(ann.page.locator(".kept-name")).toHaveText(["Guest's"]);
});

test("a link shows an analysis of Go to others, who can only take a copy", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann", PHONE), people.account("bob", PHONE)]);
  const markup = '<img src="x" onerror="alert(1)"> & more';
  const old = new URLSearchParams({ options: '{"size":9}', moves: "e5c7", or: "e5g3", "c.e5c7": markup });
  const board = await keptBoard(ann.page, `/analysis/go#${old}`);
  await board.button("Labels").tap();
  await board.tap("d4 e5");
  await board.button("Share by a link").tap();
  const link = await ann.page.getByLabel("Link to the analysis").inputValue();
  await expectAccessible(ann.page);

  const reader = await AnalysisBoard.at(bob.page, link);
  await expect(reader.comment).toHaveValue(markup);
  await expect(bob.page.locator(".mark-note, .piece-labelled")).toHaveText(["b", "a"]);
  await expect(bob.page.getByRole("link", { name: `Shared by ${ann.nick}` })).toBeVisible();
  await reader.comment.fill("Bob's");
  await reader.button("Take a copy").tap();
  await reader.expectSaved();
  await reader.show("e5");
  await expect(bob.page.locator(".study-variations button")).toHaveText(["A: c7", "B: g3"]);
  await ann.page.reload();
  await expect(board.comment).toHaveValue(markup);

  await board.button("Stop sharing").tap();
  await expect(board.button("Share by a link")).toBeVisible();
  expect((await bob.page.request.get(link)).status()).toBe(404);
  await bob.page.goto("/analyses");
  await bob.page.getByText("Change").tap();
  await bob.page.getByLabel("Name of the analysis").fill("From Ann");
  await expectAccessible(bob.page);
  await bob.page.getByRole("button", { name: "Rename" }).tap();
  await expect(bob.page.locator(".kept-name")).toHaveText("From Ann");
  await expect((await fromList(bob.page, "From Ann")).comment).toHaveValue("Bob's");
});
