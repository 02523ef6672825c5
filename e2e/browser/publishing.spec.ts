import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { alternate, expect, expectAccessible, PHONE, startGame, test } from "./harness";

test.slow();

test("another site shows a live board and a table, and the yearly report fits a phone", async ({ people }, info) => {
  const hall = await people.moveToEmptyHall();
  const [ann, bob] = [await people.account("ann"), await people.member("bob")];
  let code = "";
  ann.page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      code = /"code":"([^"]+)"/.exec(String(payload).replace(/&#34;|&quot;/g, '"'))?.[1] ?? code;
    }),
  );
  await ann.enter();
  const [black, white] = await startGame(ann, bob, { game: "gomoku", opening: "none", rated: true });
  await alternate(black, white, "h8 a1");
  const data = {
    name: "Spring Open",
    game: "gomoku",
    minutes: 5,
    rounds: 3,
    starts: new Date(Date.now() + 86_400_000),
  };
  const { event } = await (await ann.page.request.post("/api/v1/events", { data })).json();

  const secretary = await people.account("secretary", PHONE);
  const { page } = secretary;
  await page.goto(`/events/${event}`);
  await secretary.button("Sign up in advance").click();
  await expect(secretary.button("Withdraw")).toBeVisible();
  await page.getByText("Show this on your own site").click();
  const table = await page.getByLabel("The table").inputValue();
  await page.goto(`/games/${code}`);
  await page.getByText("Show this on your own site").click();
  const board = await page.getByLabel("The board").inputValue();

  const site = createServer((_, answer) => {
    answer.setHeader("Content-Type", "text/html; charset=utf-8");
    answer.end(`<meta name="viewport" content="width=device-width">${board}${table}`);
  }).listen(0, "127.0.0.1");
  try {
    await once(site, "listening");
    await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/`);
    const shown = page.frameLocator("iframe >> nth=0");
    await expect(shown.locator("circle.black, circle.white")).toHaveCount(2);
    await expect(page.frameLocator("iframe >> nth=1").getByRole("rowheader")).toContainText(secretary.nick);
    const listed = await page.evaluate(async (url) => (await fetch(`${url}/api/v1/events`)).text(), hall.url);
    expect(listed).toContain("Spring Open");

    await alternate(black, white, "i8 a2 j8 a3 k8 a4 l8");
    await expect(shown.getByText("Black wins")).toBeVisible();
    await expect(shown.locator("circle.black, circle.white")).toHaveCount(9);
    await page.screenshot({ path: info.outputPath("embedded.png"), fullPage: true });
  } finally {
    site.close();
    site.closeAllConnections();
  }

  hall.run(["admin", "appoint", secretary.nick, "admin"]);
  await page.goto("/admin/statistics");
  await page.getByRole("link", { name: "Yearly report" }).click();
  await expect(async () => {
    await page.reload();
    await expect(page.locator("section", { hasText: "Thinking time" })).toContainText(/Gomoku\s*9/, { timeout: 500 });
  }).toPass();
  await expect(page.locator("section", { hasText: "Longest streak" })).toContainText(black.player.nick);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("report.png"), fullPage: true });
});
