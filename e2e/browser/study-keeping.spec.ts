import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "./harness";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const comment = (page: Page) => page.getByLabel("Comment on this position");
const stones = (page: Page) => page.locator(".piece-placed");

const choose = (page: Page, content: string | Buffer) =>
  page
    .getByLabel("File with a record")
    .setInputFiles({ name: "x", mimeType: "text/plain", buffer: Buffer.from(content) });

async function savedSGF(page: Page): Promise<string> {
  await page.getByText("Download", { exact: true }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "SGF").click()]);
  return readFile(await file.path(), "utf8");
}

test("a study outlasts Undo, a reload, Back, its link and a file", async ({ people }) => {
  const { page } = await people.visitor();
  await page.goto("/analysis");
  await choose(
    page,
    "(;RU[gomoku]PB[ann]PW[bob]EV[Cup]DT[2026-05-01]RE[B+R];B[hh]LB[aa:x][aa:y](;W[hg])(;W[ig]C[Far & wide]))",
  );
  await page.locator('[data-point="h8"]').click({ force: true });
  await expect(page.locator(".study-variations")).toBeVisible();
  await button(page, "Pass").click();
  await comment(page).pressSequentially("Hrozí");
  await button(page, "Undo").click();
  await expect(comment(page)).toHaveValue("");
  await expect(page.locator(".study")).toHaveAttribute("data-step", "2");
  await button(page, "Redo").click();
  await expect(comment(page)).toHaveValue("Hrozí");

  // Stopped timers stand for a reader who leaves straight after typing.
  await page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
  await comment(page).fill("Hrozí 5");
  await page.reload();
  await expect(comment(page)).toHaveValue("Hrozí 5");
  // On a slow connection, the time to save comes after the reload has begun.
  await page.route("**/analysis", (route) => void setTimeout(() => route.continue(), 1000), { times: 1 });
  await comment(page).fill("Hrozí 55");
  await page.reload();
  await expect(comment(page)).toHaveValue("Hrozí 55");
  await comment(page).fill("Hrozí pět");
  await page.locator(".study").getByRole("link", { name: "Rules" }).click();
  await page.waitForURL(/rules/);
  await page.goBack();
  await expect(comment(page)).toHaveValue("Hrozí pět");
  await expect(page).toHaveURL(/p%C4%9Bt/);
  const link = page.url();

  await page.goto("/analysis#game=renju&black=a1&next=white&moves=h8i9j10_2_g7&path=0.0.1");
  await expect(stones(page)).toHaveCount(4);
  await page.goBack();
  await expect(comment(page)).toHaveValue("Hrozí pět");

  const { page: friend } = await people.visitor();
  await friend.goto(link);
  await expect(friend.locator(".study-about")).toHaveText("ann – bob · Cup · 2026-05-01 · Black wins");
  const file = await savedSGF(friend);
  expect(file).toContain("EV[Cup]DT[2026-05-01]PB[ann]PW[bob]XE[resign]RE[B+R]");
  expect(file).toContain(";B[hh]LB[aa:x][aa:y]\n(;W[hg])\n(;W[ig]C[Far & wide])\n(;W[tt]C[Hrozí pět])");
  await friend.goto("/analysis#game=renju");
  await expect(friend.locator("[name=game]")).toHaveValue("renju");
  await choose(friend, file);
  await expect(friend.locator("[name=game]")).toHaveValue("gomoku");
  await expect(friend.getByRole("alert")).toHaveCount(0);

  await friend.goto(`/analysis#moves=h8&notes=${encodeURIComponent('{"0":{"labels":[["z99","x"]]}}')}`);
  await expect(friend.getByRole("alert")).toContainText("This link is damaged");
});

test("a library too large for a link outlasts a reload, and its link says what it lacks", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  await page.goto("/analysis");
  await page.getByText("Open a record").tap();
  await page.getByLabel("File with a record").scrollIntoViewIfNeeded();
  await choose(page, "Hello there");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });

  const points = (rows: string) => [..."abcdefghijklmno"].flatMap((column) => [...rows].map((row) => column + row));
  const replies = points("ijklmno").map((at) => `(;B[${at}])`);
  const library = points("abcdefg").map((at) => `(;W[${at}]C[About ${at}]${replies.join("")})`);
  await choose(page, `(;RU[renju];B[hh]${library.join("")})`);
  await expect(page.getByText("This study is too large for a link")).toBeVisible();
  await expect(page.locator(".study-board")).toBeInViewport({ ratio: 0.95 });
  await page.locator(".study-moves button").nth(1).tap();
  await expect(page).toHaveURL(/at=2&part=line$/);
  await page.reload();
  await expect(comment(page)).toHaveValue("About aa");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await savedSGF(page)).match(/;[BW]\[/g)).toHaveLength(1 + 105 + 105 * 105);

  const { page: friend } = await people.visitor();
  await friend.goto(page.url());
  await expect(comment(friend)).toHaveValue("About aa");
  await expect(friend.getByRole("alert")).toContainText("only one line of a larger study");
});
