import type { Page } from "@playwright/test";
import { expect, PASSWORD, PHONE, type Player, test } from "./harness";
import { AnalysisBoard } from "./harness/analysis";

/** Logs in as another tab would, and comes back to this one. */
async function logInBeside(page: Page, { nick }: Player): Promise<void> {
  await expect(await page.request.post("/api/v1/sessions", { data: { nick, password: PASSWORD } })).toBeOK();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
}

const listed = async ({ page }: Player): Promise<string> => (await page.request.get("/analyses")).text();

test("unsaved work waits for its author while another member uses the browser", async ({ people }) => {
  const [ann, bob] = await Promise.all([people.account("ann"), people.account("bob")]);
  const { page } = await people.visitor(PHONE);
  await logInBeside(page, ann);
  const board = await AnalysisBoard.at(page, "/analysis#moves=h8h9");
  await page.request.delete("/api/v1/sessions");
  await board.keep("Secret");
  await expect(page.getByRole("alert")).toContainText("Log in to save");
  await logInBeside(page, bob);
  await expect(page.getByRole("alert")).toContainText("Somebody else is logged in now");
  expect(await listed(bob)).not.toContain("Secret");

  await board.button("Keep a copy in the account that is logged in").tap();
  await board.expectSaved();
  expect(await listed(bob)).toContain("Secret");
  await logInBeside(page, ann);
  await page.goto("/analyses");
  await expect(page.locator(".kept-name")).toHaveText(["Secret"]);
});

test("a guest's page that a member has saved from leaves no draft for the next guest", async ({ people }) => {
  const ann = await people.account("ann");
  const { page } = await people.visitor(PHONE);
  const board = await AnalysisBoard.at(page, "/analysis#moves=h8h9");
  await board.keep("Secret");
  await logInBeside(page, ann);
  await board.expectSaved();
  await page.request.delete("/api/v1/sessions");
  await board.comment.fill("Private");
  await expect(board.state).toHaveText("Not saved");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Log in to open this analysis.");
  await logInBeside(page, ann);
  await page.reload();
  await expect(board.comment).toHaveValue("Private");
});

test("Undo does not replace a kept analysis, and leaving it puts none of it in an address", async ({ people }) => {
  const { page } = await people.account("ann", PHONE);
  const board = await AnalysisBoard.at(page, "/analysis#moves=a1");
  await board.button("Clear").tap();
  await board.tap("h8");
  await board.keep("Mine");
  await board.button("Undo").tap();
  await expect(board.button("Undo")).toBeDisabled();
  await board.comment.fill("Private");
  await board.expectSaved();

  const addresses: string[] = [];
  page.on("framenavigated", (frame) => addresses.push(frame.url()));
  await board.button("New analysis").tap();
  await expect(page).toHaveURL(/#game=renju$/);
  expect(addresses.join()).not.toContain("Private");
});

test("a moderator is asked before a link is withdrawn for good", async ({ people, hall }) => {
  const [ann, mod] = await Promise.all([people.account("ann", PHONE), people.account("mod", PHONE)]);
  hall.run(["admin", "appoint", mod.nick, "moderator"]);
  const board = await AnalysisBoard.at(ann.page, "/analysis#moves=h8h9");
  await board.keep("Rude");
  await board.button("Share by a link").tap();
  const link = await ann.page.getByLabel("Link to the analysis").inputValue();

  const withdraw = (await AnalysisBoard.at(mod.page, link)).button("Withdraw its link");
  mod.page.once("dialog", (question) => question.dismiss());
  await withdraw.tap();
  await expect(await ann.page.request.get(link)).toBeOK();
  mod.page.once("dialog", (question) => question.accept());
  await withdraw.tap();
  await expect(mod.page.getByText("A moderator has withdrawn")).toBeVisible();
  expect((await ann.page.request.get(link)).status()).toBe(404);
});
