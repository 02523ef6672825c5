import { expect, expectAccessible, PHONE, test } from "./harness";

const record = (black: string, white: string, opening: string, moves: string) =>
  `[Game "gomoku"]\n[Opening "${opening}"]\n[Black "${black}"]\n[White "${white}"]\n[Event "Spring Open"]\n\n${moves}\n\n`;

const COLLECTION = [
  record("Jan Novák", "<b>Li</b>", "swap2", "h8 i9 j8 i8 i7 1-0"),
  record("Eva", "Jan Novák", "none", "h8 g7 f8 g8 a1 0-1"),
  record("Eva", "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh", "none", "h8 h9 h7 1/2-1/2"),
].join("");

test("the explorer follows the board, filters, and opens a collected game", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  expect(hall.run(["import", "games", "-", "--collection", "Club"], COLLECTION)).toContain('added to "Club": 3');
  const { page } = await people.visitor(PHONE);
  await page.goto("/analysis#game=gomoku&moves=h8");
  await page.getByText("Opening explorer").tap();
  const panel = page.locator(".explorer");
  const status = panel.getByRole("status");
  const moves = panel.getByRole("table", { name: "Moves played here" });
  await expect(status).toHaveText("3 games reach this position");
  await expect(moves.getByRole("rowheader")).toHaveText(["i9", "h9"]);
  await expect(moves.getByRole("img").first()).toHaveAccessibleName("Black wins 50%, draws 0%, White wins 50%");
  await panel.getByText("Filters", { exact: true }).tap();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await panel.getByLabel("Player", { exact: true }).fill("novák, jan");
  await expect(status).toHaveText("2 games reach this position");
  await panel.getByLabel("Player’s colour").selectOption("white");
  await expect(panel.getByRole("link")).toHaveText(["Eva – Jan Novák"]);
  await panel.getByLabel("Opening rule").selectOption("swap2");
  await expect(status).toHaveText("No game with these filters reaches this position.");
  await panel.getByRole("button", { name: "Clear the filters" }).tap();
  await expect(status).toHaveText("3 games reach this position");

  // The keyboard stays in the table from move to move.
  await moves.getByRole("button", { name: "i9" }).focus();
  await page.keyboard.press("Enter");
  await expect(moves.getByRole("button", { name: "h10" })).toBeFocused();
  await expect(page).toHaveURL(/moves=h8i9($|&)/);

  await page.reload();
  await expect(status).toHaveText("2 games reach this position");
  await hall.kill();
  await moves.getByRole("button", { name: "h10" }).tap();
  await expect(status).toHaveText("The hall does not answer. Trying again…");
  await hall.restart();
  await expect(moves.getByRole("rowheader")).toHaveText(["h9"], { timeout: 15_000 });

  const opening = page.context().waitForEvent("page");
  await panel.getByRole("link", { name: "Jan Novák – <b>Li</b>" }).tap();
  const opened = await opening;
  await expect(opened.locator(".study-move")).toHaveText(["h8", "i9", "j8", "i8", "i7"]);
  await expect(opened.locator(".piece-black, .piece-white")).toHaveCount(3);
});

test("Go's explorer keeps to the board's size, and names points as the board does", async ({ people }) => {
  const hall = await people.moveToEmptyHall();
  hall.run(["import", "games", "-", "--game", "go"], "(;GM[1]SZ[9]RE[B+R];B[ee];W[ie])(;GM[1]SZ[19];B[pd];W[dp])");
  const { page } = await people.visitor(PHONE);
  await page.goto("/analysis/go");
  await page.getByText("Opening explorer").tap();
  const moves = page.getByRole("table", { name: "Moves played here" });
  await moves.getByRole("button", { name: "q16" }).tap();
  await expect(page.locator(".study-move")).toHaveText(["q16"]);
  await expect(moves.getByRole("rowheader")).toHaveText(["d4"]);

  await page.goto(`/analysis/go#${new URLSearchParams({ options: '{"size":9}', moves: "e5" })}`);
  await expect(moves.getByRole("rowheader")).toHaveText(["e9"]);
  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Players not named" }).tap();
  await expect((await opening).locator(".study-move")).toHaveText(["e5", "j5"]);
});
