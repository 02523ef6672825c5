import { expect, test } from "./harness";

// As people's browsers do, and Playwright's by default does not, keep whole pages alive for Back.
test.use({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, ignoreDefaultArgs: ["--disable-back-forward-cache"] }),
    { scope: "worker" },
  ],
});

test("after logging out, Back does not show the letter that was being read", async ({ people }) => {
  const [ann, { page, nick }] = [await people.account("ann"), await people.account("bob")];
  await ann.page.request.post("/mail/new", { form: { to: nick, subject: "Secret", body: "For your eyes only" } });
  await page.goto("/mail");
  await page.getByRole("link", { name: "Secret" }).click();
  await expect(page.getByText("For your eyes only")).toBeVisible();
  await page.getByRole("button", { name: nick }).click();
  await page.getByRole("button", { name: "Log out" }).click();
  await expect(page.getByRole("link", { name: "Log in" })).toBeVisible();

  await page.goBack({ waitUntil: "commit" });
  await expect(page.getByLabel("Password")).toBeVisible();
  await expect(page.getByText("For your eyes only")).toBeHidden();
});

test("a banned player cannot connect again as a guest, but a classmate can", async ({ people, hall }) => {
  const { page, nick } = await people.member("bob");
  hall.run(["admin", "ban", nick]);
  await expect(page.getByText("barred you from the hall")).toBeVisible();
  const [answer] = await Promise.all([
    page.waitForResponse("/api/v1/tokens"),
    page.getByRole("button", { name: "Connect again" }).click(),
  ]);
  expect(answer.status()).toBe(403);
  await expect(page.getByText("barred you from the hall")).toBeVisible();

  const classmate = await people.guest();
  await classmate.say("good morning");
  await expect(classmate.chat).toContainText("good morning");
});
