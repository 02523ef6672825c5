import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { alternate, expect, expectAccessible, PHONE, startGame, test } from "./harness";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

async function click(page: Page, points: string): Promise<void> {
  for (const at of points.split(" ")) await page.locator(`[data-point="${at}"]`).click({ force: true });
}

/** Waits until exactly these stones are on the board. */
async function expectStones(page: Page, points: string): Promise<void> {
  const stones = () =>
    page.locator(".piece-placed").evaluateAll((all) => all.map((stone) => stone.getAttribute("data-at")).join(" "));
  await expect.poll(stones).toBe(points);
}

async function download(page: Page, start: () => Promise<void>): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFile(await file.path());
}

const fitsWidth = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

test("a finished game is replayed, linked, downloaded and analysed", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.member("ann"), people.member("bob")]);
  const [opener, second] = await startGame(ann, bob, { game: "renju", opening: "rif" });
  await opener.play("h8 h9 i8");
  await second.choose("Black");
  await opener.play("a1");
  await second.play("g7 j9");
  await opener.play("j9 a3");
  await alternate(second, opener, "j10 a5 j8");
  await opener.expectStatus("over");

  const { page } = await people.visitor();
  await page.goto(`/players/${ann.nick}`);
  await page.locator('a[href^="/games/"]').first().click();
  const status = page.locator(".study-status");
  await expect(status).toContainText("White wins · Foul: double three");
  await expect(page.locator(".board-line-foul")).toHaveCount(2);
  await expect(page.locator(".study-moves")).toContainText(`${second.player.nick}: swaps to Black`);
  await expectAccessible(page);

  await page.keyboard.press("Home");
  await expectStones(page, "");
  await page.keyboard.press("Space");
  await expect(button(page, /^Pause/)).toBeVisible();
  await expect(page.locator('.piece-placed[data-at="h9"]')).toBeVisible();
  await page.keyboard.press("Space");
  await expect(button(page, /^Play/)).toBeVisible();

  await button(page, /offers j9/).click();
  await expect(page.locator(".piece-offer")).toHaveCount(2);
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/\?move=5$/);
  await page.reload();
  await expectStones(page, "j9 h8 h9 i8 a1");
  await expect(page.locator('.study-seats [data-colour="black"]')).toContainText(second.player.nick);

  const follow = (name: string) => () => page.getByRole("link", { name, exact: true }).click();
  expect(String(await download(page, follow("Text")))).toMatch(/choose:black.*offer:g7.*pick:j9/s);
  expect((await download(page, follow("Picture"))).subarray(1, 4).toString()).toBe("PNG");
  await follow("Analyse")();
  await expect(page.locator("#analysis .study")).toHaveAttribute("data-step", "8");
  await expect(page.locator("[name=opening]")).toHaveValue("rif");
  await expectStones(page, "h8 h9 i8 a1 j9");
  await button(page, "takes Black").click();
  await expect(status).toContainText("The first player (White) places stone 4 (White) anywhere.");
  await page.keyboard.press("End");
  await expect(status).toContainText("Foul: double three");
  await expect(page.locator(".study-about")).toContainText(`${second.player.nick} – ${opener.player.nick}`);
});

test("the analysis board keeps variations through undo, rotation and a link", async ({ people }) => {
  const { page } = await people.visitor();
  await page.goto("/analysis");
  await click(page, "h8 h9 j10");
  await expect(page.locator(".study-status")).toContainText("D3");
  await page.keyboard.press("ArrowLeft");
  await click(page, "a1 b1");
  await button(page, "Undo").click();
  await expectStones(page, "h8 h9 a1");
  await page.keyboard.press("Control+y");
  await button(page, "Rotate").click();
  await expectStones(page, "h8 i8 a15 a14");
  await button(page, "Mirror").click();
  await expect(page).toHaveURL(/#game=renju&moves=h8g8f6_2_o15o14&path=0.0.1$/);

  const { page: friend } = await people.visitor(PHONE);
  await friend.goto(page.url());
  await expectStones(friend, "h8 g8 o15 o14");
  await button(friend, "Make it the main line").tap();
  await button(friend, /g8/).tap();
  await button(friend, "B: f6").tap();
  await button(friend, "Delete from here").tap();
  await expect(friend).toHaveURL(/moves=h8g8o15o14&at=2$/);
  expect(await fitsWidth(friend)).toBe(true);
  await expectAccessible(friend);

  await page.goto("/analysis#game=renju&moves=h8z99");
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
});

test("the analysis board opens records, counts captures and saves a tree", async ({ people }) => {
  const { page } = await people.visitor();
  await page.goto("/analysis");
  await page.getByText("Open a record").click();
  await page.getByLabel("Text of a record").fill("1. H8, I9 2. J10\nh8 h9 h8");
  await button(page, "Open this text").click();
  await expectStones(page, "h8 i9 j10");
  await expect(page.getByRole("alert")).toHaveText("Game 2, line 2, move 3: h8 is occupied.");
  await page.locator("[name=record]").selectOption({ index: 1 });
  await expectStones(page, "h8 h9");

  await page.getByLabel("Comment on this position").fill("Přímé zahájení");
  await page.getByText("Download", { exact: true }).click();
  const library = await download(page, () => button(page, "RenLib .lib").click());

  await page.locator("[name=game]").selectOption("pente");
  await expect(page.locator(".board-zone")).toBeVisible();
  await click(page, "a1 j10 k10 s19 l10 m10");
  await expectStones(page, "j10 s19 m10");
  await expect(page.locator(".study-status")).toContainText("Black 1, White 0");

  await page.getByLabel("File with a record").setInputFiles({ name: "x", mimeType: "text/plain", buffer: library });
  await expectStones(page, "h8 h9");
  await expect(page.getByLabel("Comment on this position")).toHaveValue("Přímé zahájení");
});

test("the analysis board asks for an old file's encoding, and says what a download lacks", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  await page.goto("/analysis");
  await page.getByText("Open a record").tap();
  const buffer = Buffer.from("(;B[hh];W[ig]C[Très bien])", "latin1");
  await page.getByLabel("File with a record").setInputFiles({ name: "x", mimeType: "text/plain", buffer });
  await expectStones(page, "h8 i9");
  await expect(page.getByRole("alert")).toContainText("Choose the file’s encoding");
  await page.getByLabel("Encoding of the file").selectOption("windows-1252");
  await expect(page.getByLabel("Comment on this position")).toHaveValue("Très bien");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByText("Download", { exact: true }).tap();
  await download(page, () => button(page, "Moves only").tap());
  await expect(page.getByRole("alert")).toHaveText("Moves only leaves out: comments, the rules.");
  await page.getByLabel("Encoding of a .lib").selectOption("windows-1252");
  expect((await download(page, () => button(page, "RenLib .lib").tap())).toString("latin1")).toContain("Très bien");
  expect(await fitsWidth(page)).toBe(true);
  await expectAccessible(page);
});

test("a false three on the rules page explains itself on the analysis board", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  await page.goto("/rules/renju/taraguchi-10");
  await expect(page.locator("#offers")).toContainText("Offers 10 fifth moves");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Renju", exact: true }).tap();
  const example = page.locator("figure", { hasText: "A foul in the way" });
  await example.getByText("h8 is allowed.").tap();
  expect(await fitsWidth(page)).toBe(true);
  await example.getByRole("link").tap();

  await button(page, "Is it a foul?").tap();
  await click(page, "h8");
  await expect(page.locator(".board-line-note")).toHaveCount(1);
  await button(page, "g8 would itself be a foul.").tap();
  await expect(page.locator(".piece-offer")).toHaveCount(2);
  await expect(page.locator(".study-why")).toContainText("Four: g5 g6 g7 g8");
});
