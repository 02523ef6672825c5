import { expect, expectAccessible, PHONE, test } from "./harness";
import { AnalysisBoard } from "./harness/analysis";

test("the board leads through an opening rule, and ranks the fifth moves", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  const board = await AnalysisBoard.at(page, "/analysis");
  const alert = page.getByRole("alert");
  await page.locator("[name=opening]").selectOption("soosorv-8");
  await board.tap("h8 a1");
  await expect(alert).toHaveText("move 2: the opening rule allows no stone on a1.");
  await expect(board.status).toContainText("The first player (Black) places stone 2 (White) inside the central 3×3.");
  await board.tap("h9 h10 h7");
  await expect(alert).toContainText("asks for a decision");
  await board.button("Black").tap();
  await board.tap("h7");
  await board.button("2").tap();
  await board.button("Black").tap();
  await expect(board.status).toContainText("The second player (Black) offers fifth moves: 1 of 2.");

  await board.button("Engine").tap();
  const fifths = page.locator(".study-candidate");
  await expect(fifths).toHaveCount(12);
  await expect(fifths.filter({ hasText: /^[a-g](\d+) = [i-o]\1$|^[i-o](\d+) = [a-g]\2$/ })).not.toHaveCount(0);
  await fifths.last().scrollIntoViewIfNeeded();
  await expect(page.locator(".study-board")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await board.button("Engine").tap();

  await board.tap("g7 i7");
  await expect(alert).toHaveText("move 5: i7 is symmetrical to an earlier offer.");
  await board.tap("g9 a1");
  await expect(alert).toHaveText("move 5: a1 was not offered.");
  await board.tap("g9");
  await expect(board.status).toContainText("White to move");
  await board.button("Rotate").tap();
  await expect(page).toHaveURL(/opening=soosorv-8&moves=h8i8j8.choose-black.g8.declare-2..choose-black..offer-g9./);
  const friend = await AnalysisBoard.at((await people.visitor(PHONE)).page, page.url());
  await expect(friend.page.locator(".study-move")).toHaveCount(10);
  await friend.page.locator("[name=opening]").selectOption("");
  await friend.expectLine(["h8", "i8", "j8", "g8", "i9"]);
});

test("the engine is asked round after round, and left at another position", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  const rounds: string[] = [];
  page.on("request", (request) => rounds.push(...(request.url().match(/round=\d+/) ?? [])));
  const board = await AnalysisBoard.at(page, "/analysis#game=pente&moves=j10k11l10");
  await board.button("Engine").tap();
  await expect(page.locator(".study-candidate")).toHaveCount(4);
  await expect.poll(() => rounds.slice(0, 3)).toEqual(["round=0", "round=1", "round=2"]);

  const cancelled = page.waitForEvent("requestfailed", (request) => request.url().includes("round="));
  await page.locator(".study-line").first().tap();
  await cancelled;
  await expect(page.locator(".study")).toHaveAttribute("data-step", "4");
  await expect(page.locator(".study-move").nth(4)).toBeAttached();
  await expect.poll(() => rounds.lastIndexOf("round=0")).toBeGreaterThan(0);
});
