import { readFile } from "node:fs/promises";
import { expect, expectAccessible, PHONE, test } from "./harness";

test("Go's analysis board keeps a file's variations, comments and marks", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  await page.goto("/analysis/go");
  await page
    .getByLabel("Text of a record")
    .fill("(;SZ[9]KM[6.5];B[ee];W[cc]C[two ways]TR[ee]SQ[cc]LB[dc:A][cd:B](;B[dc])(;B[cd]C[the other]))");
  await page.getByRole("button", { name: "Open this text" }).tap();
  await expect(page.locator(".study-move")).toHaveText(["e5", "c7", "d7"]);
  await page.locator(".study-move").nth(1).tap();
  await expect(page).toHaveURL(/at=2/);
  await page.reload();
  const comment = page.getByLabel("Comment on this position");
  await expect(comment).toHaveValue("two ways");
  await expect(page.locator(".mark-note")).toHaveText(["A", "B"]);
  await expect(page.locator(".piece-black.piece-labelled")).toHaveText("△");
  await expect(page.locator(".piece-white.piece-labelled")).toHaveText("□");
  await expectAccessible(page);
  await page.locator(".study-variations").getByRole("button", { name: "c6" }).tap();
  await expect(comment).toHaveValue("the other");
  await expect(page.locator(".mark-note")).toHaveCount(0);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "SGF" }).tap(),
  ]);
  const file = (await readFile(await download.path(), "utf8")).replaceAll("\n", "");
  expect(file).toContain(";W[cc]C[two ways]LB[cd:B][dc:A]SQ[cc]TR[ee]");
  expect(file).toContain("(;B[cd]C[the other])");
  expect(file).toContain("(;B[dc])");
});

test("a triple ko is shown as a game without a result", async ({ people }) => {
  const { page } = await people.visitor(PHONE);
  const moves = `c2f2d1e1d3e3c5f5d4e4d6e6c8f8d7e7d9e9e2d5a1d8${"e5d2e8d5e2d8".repeat(2)}`;
  await page.goto(`/analysis/go#moves=${moves}`);
  await expect(page.locator(".study-status strong")).toHaveText("No result · Endless repetition");
});
